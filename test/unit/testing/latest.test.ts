import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { compareRuns } from '../../../server/src/testing/compare/compare';
import { asRun } from '../../../server/src/testing/latest/as-run';
import { ResultStore } from '../../../server/src/testing/latest/store';
import { restoreResults, serializeResults } from '../../../server/src/testing/latest/stored';
import { reportPage } from '../../../server/src/testing/report/render';
import { parseRun, runAsJson } from '../../../server/src/testing/saved';
import { stubbedModel } from '../../support/model';
import { answer, fail, routeTo } from '../../support/model-stub';
import { skillFile } from '../../support/skills';
import { BAKE_TESTS, BAKERY, BREAD, evalsExpecting, openProject, prints } from './latest-support';

const QUERY = 'bake a sourdough loaf';
const SCRIPTS = ['one loaf', 'has bread'];
const named = (name: string) => (testCase) => testCase.name === name;
const outOfDateIn = (project) =>
  Object.keys(project.shown()).filter((name) => project.shown()[name] === 'out of date');

async function modelChoosing(skill: string) {
  return stubbedModel((request) => {
    if (request.tools[0]?.name === 'choose_skill') return routeTo(request, skill);
    return request.last.includes('It greets')
      ? answer(request, { evidence: 'Hello', verdict: 'pass' })
      : 'Hello';
  });
}

describe('what outdates a result', () => {
  it.each([
    ['deleting a called skill', (p) => p.remove('bake'), ['has bread']],
    [
      'renaming a called skill',
      (p) => p.write('bake/SKILL.md', skillFile('oven', BREAD)),
      [QUERY, ...SCRIPTS],
    ],
    ['renaming the script', (p) => p.rename('bake/main.sh', 'bake/other.sh'), SCRIPTS],
    ['a new script', (p) => p.write('bake/main.sh', prints(2)), SCRIPTS],
    ['other bytes in a data file', (p) => p.write('bake/data/oven.bin', Buffer.from([0xfe])), SCRIPTS],
    [
      'a nearer skill of the called name',
      (p) => p.write('feast/bake/SKILL.md', skillFile('bake', BREAD)),
      [QUERY, 'has bread', 'toast'],
    ],
    [
      "an eval's expectation",
      (p) => p.write('feast/evals/evals.json', evalsExpecting('It sings')),
      ['toast'],
    ],
    [
      'a body',
      (p) => p.write('feast/SKILL.md', `${BAKERY['feast/SKILL.md']}Sing.\n`),
      ['has bread', 'toast'],
    ],
    ['a reference file', (p) => p.write('feast/menu.md', 'Soup'), ['has bread', 'toast']],
    ['a new rival', (p) => p.write('rye/SKILL.md', skillFile('rye', BREAD)), [QUERY]],
    [
      "one case's output",
      (p) => p.write(BAKE_TESTS, BAKERY[BAKE_TESTS].replace('loaves: 1', 'loaves: 2')),
      ['one loaf'],
    ],
    ['the depth limit', (p) => p.write('skilldesk.yaml', 'limits: { workflowDepth: 1 }'), SCRIPTS],
    ['another model', (p) => (p.conditions.model = { name: 'other' }), [QUERY, 'toast']],
    ['another threshold', (p) => (p.conditions.threshold = 0.9), [QUERY]],
    ['another interpreter', (p) => (p.conditions.scripts = { node: 'bun' }), SCRIPTS],
    ['an unsaved script', (p) => (p.conditions.unsavedScripts = [`${p.folder}/bake/main.sh`]), SCRIPTS],
    ['a comment among the cases', (p) => p.write(BAKE_TESTS, `# Bread\n${BAKERY[BAKE_TESTS]}`), []],
    ['a file of no skill', (p) => p.write('README.md', 'Hello'), []],
    ['saving the same text', (p) => p.write('bake/main.sh', prints(1)), []],
  ])('%s', async (_, change, outdated) => {
    const project = openProject({ 'bake/data/oven.bin': Buffer.from([0xff]) });
    await project.run({ engines: (await modelChoosing('bake')).engines });
    expect(Object.values(project.shown())).toEqual(['passed', 'passed', 'passed', 'passed']);
    change(project);
    expect(outOfDateIn(project).sort()).toEqual(outdated.toSorted());
  });

  it.each([
    ['bake/main.sh', '. ../lib/oven.sh', 'lib/oven.sh'],
    ['bake/main.js', "require('../lib/oven')", 'lib/oven.js'],
    ['bake/main.js', "require('../lib/oven')", 'lib/heat.js'],
    ['bake/main.js', "read(join(__dirname, '..', 'data', 'heat.json'))", 'data/heat.json'],
    ['bake/main.js', "require('fs')", 'package.json'],
    ['bake/main.py', 'Path(__file__).parents[1] / "heat.csv"', 'heat.csv'],
    ['bake/main.py', 'join(dirname(os.path.dirname(__file__)), "data/heat.csv")', 'data/heat.csv'],
    ['bake/main.py', 'from lib.oven import heat', 'lib/oven.py'],
  ])('%s with "%s" rests on %s', async (script, code, shared) => {
    const project = openProject({ [script]: code, 'lib/oven.js': '', [shared]: '' });
    await project.run({}, named('one loaf'));
    expect(outOfDateIn(project)).toEqual([]);
    project.write(shared, '\n');
    expect(outOfDateIn(project)).toEqual(['one loaf']);
  });

  it('a change to a contract that the file watcher missed', async () => {
    const project = openProject({
      'bake/SKILL.md': skillFile('bake', BREAD, 'parameters: input.json'),
      'bake/input.json': '{"type": "object"}',
    });
    await project.run({}, named('one loaf'));
    fs.writeFileSync(`${project.folder}/bake/input.json`, '{"type": "object", "required": ["flour"]}');
    expect(project.store.reread()).toEqual([`${project.folder}/bake/input.json`]);
  });

  it('an undo makes it current again, also after a half-typed file', async () => {
    const project = openProject();
    await project.run();
    const before = project.shown();
    project.write('bake/main.sh', prints(2));
    project.write(BAKE_TESTS, 'run: [');
    await restoreResults(project.store, serializeResults(project.store));
    project.write('bake/main.sh', prints(1));
    project.write(BAKE_TESTS, BAKERY[BAKE_TESTS]);
    expect(project.shown()).toEqual(before);
  });

  it.each([
    ['bake/main.sh', 'one loaf'],
    ['bake/oven.csv', 'one loaf'],
    ['bake/SKILL.md', QUERY],
  ])('an edit to %s during the run, even if it is undone afterwards', async (file, name) => {
    const original = BAKERY[file] ?? 'heat';
    const project = openProject({ [file]: original });
    await project.run(
      { onStart: () => project.write(file, `${original.replace('Bakes', 'Makes')}\n`) },
      named(name),
    );
    expect(outOfDateIn(project)).toEqual([name]);
    project.write(file, original);
    expect(outOfDateIn(project)).toEqual([name]);
  });

  it('a data file that the author creates during the run', async () => {
    const project = openProject();
    await project.run({}, named('one loaf'), () => {
      project.write('bake/data/heat.csv', '220');
      project.store.files.saved.add(`${project.folder}/bake/data`);
    });
    expect(outOfDateIn(project)).toEqual(['one loaf']);
  });

  it("not a script's own output, until someone else changes it", async () => {
    const project = openProject({ 'bake/main.sh': `echo baked >> oven.log\n${prints(1)}` });
    for (const name of [...SCRIPTS, ...SCRIPTS]) {
      await project.run({}, named(name));
      project.registry.refresh([`${project.folder}/bake/oven.log`]);
      expect(outOfDateIn(project)).toEqual([]);
    }
    project.write('bake/oven.log', 'edited');
    expect(outOfDateIn(project)).toEqual(SCRIPTS);
  });
});

describe('what replaces a result', () => {
  it("an estimate stands beside a model's failure, current or not", async () => {
    const project = openProject();
    await project.run({ engines: (await modelChoosing('none')).engines });
    await project.run();
    const beside = {
      engine: 'model',
      result: { status: 'failed' },
      estimate: { status: 'passed' },
      needsOfflineRun: false,
    };
    expect(project.store.latest()[0]).toMatchObject({ ...beside, isOutOfDate: false });
    expect(project.shown().toast).toBe('passed');

    project.write('bake/SKILL.md', skillFile('bake', `${BREAD} Also rolls.`));
    expect(project.store.latest()[0]).toMatchObject({ estimate: undefined, needsOfflineRun: true });
    await project.run();
    expect(project.store.latest()[0]).toMatchObject({ ...beside, isOutOfDate: true });
    await project.run({ engines: (await modelChoosing('bake')).engines });
    expect(project.store.latest()[0]).toMatchObject({
      isOutOfDate: false,
      result: { status: 'passed' },
      estimate: undefined,
    });
  });

  it("a model's outage is shown, but does not clear the way for an estimate", async () => {
    const project = openProject();
    const { stub, engines } = await modelChoosing('none');
    await project.run({ engines }, named(QUERY));
    stub.script = () => fail(400);
    await project.run({ engines }, named(QUERY));
    expect(project.shown()).toEqual({ [QUERY]: 'errored' });
    await project.run({}, named(QUERY));
    expect(project.shown()).toEqual({ [QUERY]: 'failed' });
  });

  it('a cancelled run replaces nothing', async () => {
    const project = openProject({ 'bake/main.sh': prints(2) });
    await project.run({}, named('one loaf'));
    const run = await project.run({ signal: AbortSignal.abort() });
    expect(run.isCancelled).toBe(true);
    expect(project.shown()).toEqual({ 'one loaf': 'failed' });
  });

  it('a test that its file has stopped making goes with the next run', async () => {
    const making = (n: number) =>
      `const { test } = require('node:test');\ntest('listed', () => {});\ntest(\`made \${${n}}\`, () => {});`;
    const project = openProject({ 'bake/tests/oven.test.js': making(1) });
    const isUnit = ({ kind }) => kind === 'unit';
    await project.run({}, isUnit);
    expect(project.shown()).toEqual({ listed: 'passed', 'made 1': 'passed' });
    project.write('bake/tests/oven.test.js', making(2));
    expect(outOfDateIn(project)).toEqual(['listed', 'made 1']);
    await project.run({}, isUnit);
    expect(project.shown()).toEqual({ listed: 'passed', 'made 2': 'passed' });
  });
});

describe('cases of one name', () => {
  const expecting = (...loaves: number[]) =>
    `run:\n${loaves.map((n) => `  - { name: same, output: { loaves: ${n} } }\n`).join('')}`;
  const statuses = ({ store }) =>
    store.latest().map(({ result, isOutOfDate }) => [result.case.output.loaves, result.status, isOutOfDate]);

  it.each([
    [[2], [[2, 'failed', false]]],
    [
      [2, 1],
      [
        [2, 'failed', false],
        [1, 'passed', false],
      ],
    ],
    [[3, 2], [[2, 'failed', false]]],
    [[3], []],
  ])('keep their own results when [1, 2] becomes %j', async (loaves, expected) => {
    const project = openProject({ [BAKE_TESTS]: expecting(1, 2) });
    await project.run({}, named('same'));
    project.write(BAKE_TESTS, expecting(...loaves));
    expect(statuses(project)).toEqual(expected);
  });

  it('hand nothing to one that never ran', async () => {
    const project = openProject({ [BAKE_TESTS]: expecting(1, 2) });
    await project.run({}, ({ name, output }) => name === 'same' && output.loaves === 1);
    project.write(BAKE_TESTS, expecting(2));
    expect(statuses(project)).toEqual([]);
  });
});

describe('as one run', () => {
  it('gives a comparison no out-of-date result to judge by', async () => {
    const project = openProject();
    await project.run({}, named(QUERY));
    project.write('bake/SKILL.md', skillFile('bake', `${BREAD} Also rolls.`));
    const saved = asRun(project.store.latest());
    const { counts } = compareRuns('saved', saved, await project.run({}, named(QUERY)));
    expect(counts).toMatchObject({ unmeasured: 1, fixed: 0, unchanged: 0 });
  });

  it('holds every case with its own engine, and no out-of-date verdict', async () => {
    const project = openProject({
      [BAKE_TESTS]: BAKERY[BAKE_TESTS].replace('run:', '  - query: a sourdough loaf\nrun:'),
    });
    await project.run({ engines: (await modelChoosing('none')).engines }, named(QUERY));
    for (const name of ['a sourdough loaf', ...SCRIPTS]) await project.run({}, named(name));
    project.write('feast/workflow.yaml', 'steps:\n  - { id: rolls, skill: bake }\n');
    const run = asRun(project.store.latest());
    const json = runAsJson(run, project.folder);
    expect(json.metrics).toMatchObject({ total: 4, passed: 2, failed: 1, skipped: 1 });

    const { setup, results } = await parseRun(JSON.stringify(json), project.folder, 'run.json');
    expect(setup.engine).toBe('model');
    expect(results).toMatchObject([
      { status: 'failed' },
      { status: 'passed', setup: { engine: 'offline' } },
      { status: 'passed' },
      { status: 'skipped', isOutOfDate: true },
    ]);
    expect(reportPage(run, [])).toContain('The last result is out of date for 1 case.');
    expect(reportPage(run, [])).toContain('offline estimate');
  });
});

describe('stored results', () => {
  it('come back, and notice what changed meanwhile', async () => {
    const project = openProject();
    await project.run({ engines: (await modelChoosing('none')).engines });
    const text = serializeResults(project.store);
    project.write('feast/menu.md', 'Soup');
    const store = new ResultStore(
      project.registry.over(project.registry.workspace),
      () => project.conditions,
    );
    await restoreResults(store, text);
    expect(
      store
        .latest()
        .map(({ result, engine, isOutOfDate }) => [result.case.name, result.status, engine, isOutOfDate])
        .sort(),
    ).toEqual([
      [QUERY, 'failed', 'model', false],
      ['has bread', 'passed', 'script', true],
      ['one loaf', 'passed', 'script', false],
      ['toast', 'passed', 'model', true],
    ]);
  });

  it("hold no variable, script's log, prompt or endpoint", async () => {
    vi.stubEnv('OVEN_TOKEN', 'token-of-the-oven');
    const project = openProject({
      'bake/main.sh': `echo logged-password >&2\necho "{\\"loaves\\": \\"$OVEN_TOKEN\\"}"`,
    });
    Object.assign(project.conditions, {
      scripts: { passEnv: ['OVEN_TOKEN'] },
      model: { baseUrl: 'http://localhost/secret-path' },
    });
    await project.run({ engines: (await modelChoosing('bake')).engines });
    vi.unstubAllEnvs();
    const text = serializeResults(project.store);
    expect(text).toContain('***');
    expect(text).not.toMatch(/token-of-the-oven|logged-password|secret-path|Bakes sourdough/);
  });

  // Never edit this fixture: add one for each new version of the format.
  const FROZEN = fs.readFileSync(path.join(__dirname, 'fixtures/results-v1.json'), 'utf8');

  it('of version 1 still find their cases', async () => {
    const project = openProject();
    await restoreResults(project.store, FROZEN.replaceAll('/project', project.folder));
    expect(
      Object.fromEntries(
        project.store.latest().map(({ result, engine }) => [result.case.name, `${result.status} ${engine}`]),
      ),
    ).toEqual({
      [QUERY]: 'failed model',
      'one loaf': 'passed script',
      'has bread': 'passed script',
      toast: 'passed model',
    });
  });

  it.each([
    FROZEN.slice(0, 500),
    FROZEN.replace(/"version": ?1/, '"version":2'),
    FROZEN.replace('"passed"', '"green"'),
    '',
  ])('are refused whole when damaged (%#)', async (text) => {
    const project = openProject();
    await expect(
      restoreResults(project.store, text.replaceAll('/project', project.folder)),
    ).rejects.toThrow();
    expect(project.shown()).toEqual({});
  });
});
