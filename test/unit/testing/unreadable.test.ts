import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { Registry } from '../../../server/src/project/registry';
import { Checker } from '../../../server/src/rules/checker';
import { casesOf, gapCases } from '../../../server/src/project/tests/find';
import { disk } from '../../../server/src/base/disk';
import { folderOf, registryAt, registryOf, skillFile } from '../../support/skills';

const DESCRIPTION = 'Track an order. Use when asked where a delivery is.';
const ORDERS = { 'skills/orders/SKILL.md': skillFile('orders', DESCRIPTION) };
const SET = '[{"query": "@", "should_trigger": true}]';
const MANIFEST = '{"id": "weigh", "description": "Weighs @ crates. Use when asked for a weight."}';
const PRIVATE = 'Words that are nobody else’s business';

/** `@` becomes two Chinese characters in GBK. */
const gbk = (text) => Buffer.from(text.replace('@', '\xb6\xa9\xb5\xa5'), 'latin1');
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

function survey(registry) {
  const checker = new Checker(registry);
  const listed = registry.skills.flatMap((skill) => casesOf(registry, skill));
  const cases = [...listed, ...gapCases(registry, listed)];
  const findings = checker.checkAll().filter(({ severity }) => severity !== 'info');
  const lines = (items, fileOf) =>
    items.map((item) => `${path.posix.relative(registry.roots[0].path, fileOf(item))}: ${item.message}`);
  return {
    skills: registry.skills,
    cases,
    check: lines(findings, ({ source }) => source.path),
    test: lines(
      cases.filter(({ kind }) => kind === 'broken'),
      ({ file }) => file,
    ),
  };
}

const inMemory = (files) => survey(registryOf({ ...ORDERS, ...files }));

function withLinks(links, files = {}) {
  const folder = folderOf({ ...ORDERS, ...files });
  for (const [link, target] of Object.entries<string>(links)) {
    fs.mkdirSync(path.dirname(`${folder}/${link}`), { recursive: true });
    fs.rmSync(`${folder}/${link}`, { force: true });
    fs.symlinkSync(target, `${folder}/${link}`);
  }
  return survey(registryAt(folder));
}

const about = (file, cause = '') => expect.stringMatching(new RegExp(`^${file}: .*${cause}`));

describe('a damaged file is reported once, with the cause', () => {
  const triggers = (key) => `skill: orders\nshould_trigger_prompts: [a]\n${key}:\n  - prompt: b\n`;
  it.each([
    ['skills/orders/tests/set.json', gbk(SET), 'not UTF-8'],
    ['skills/orders/tests/set.json', utf16(SET), 'not UTF-8'],
    ['skills/orders/tests/set.json', SET.replace('"@"', '"@'), 'JSON'],
    ['skills/orders/tests/set.json', SET.replace('trigger"', 'trigger'), 'JSON'],
    ['skills/orders/tests/set.json', SET.replaceAll('"', "'"), 'JSON'],
    ['skills/orders/tests/set.json', SET.replace('should_trigger', 'should_triger'), 'Did you mean'],
    ['skills/orders/tests/skilltest.yaml', '', 'holds no case'],
    ['skills/orders/tests/skilltest.yaml', '# routing:\n#   - query: a\n', 'holds no case'],
    ['skills/orders/tests/skilltest.yaml', 'routing:\n', 'holds no case'],
    ['skills/orders/tests/skilltest.yaml', 'routing:\n  - query: a\n    expect:\n', '"expect" has no value'],
    ['skills/orders/tests/skilltest.yaml', 'routing: [{ query: a, expect: "" }]', '"expect" has no value'],
    ['skills/orders/tests/skilltest.yaml', 'e2e: [{ query: a, arguments: ~ }]', '"arguments" has no value'],
    ['skills/orders/tests/skilltest.yaml', 'run:\n  - output:\n', '"output" has no value'],
    ['skills/orders/tests/skilltest.yaml', 'run:\n  - refused:\n', '"refused" has no value'],
    ['skills/orders/tests/test_main.py', utf16('def test_a(): pass'), 'not UTF-8'],
    ['skills/orders/evals/set.json', '', 'holds no case'],
    ['skills/orders/eval_queries.json', '', 'holds no case'],
    ['skills/orders/eval_queries.json', '{"query": "a"}', 'not structured like one'],
    ['skills/orders/evals/evals.json', '"later"', 'not structured like one'],
    ['skills/orders/evals/evals.json', '{"eval": [{"prompt": "a"}]}', 'Did you mean "evals"'],
    ['skills/orders/evals/evals.json', '{"evals": [{"prompt": "a", "asertions": ["b"]}]}', '"assertions"'],
    ['skills/orders/evals/trigger_tests.yaml', triggers('should_not_triger_prompts'), 'Did you mean'],
    ['skills/orders/evals/trigger_tests.yaml', triggers('negative'), 'Use one of'],
    ['skills/orders/evals/trigger_tests.yaml', triggers('should_trigger_prompts'), 'written twice'],
    ['skills/orders/evals/trigger_tests.yaml', '- prompt: a\n', 'not structured like one'],
    ['evals/suite/trigger_tests.yaml', gbk(triggers('# @\nshould_not_trigger_prompts')), 'not UTF-8'],
    ['evals/old-name/eval_set.json', SET, 'belongs to no skill'],
    ['skills/weigh/manifest.json', gbk(MANIFEST), 'not UTF-8'],
    ['skills/weigh/manifest.json', utf16(MANIFEST), 'not UTF-8'],
    ['skills/weigh/manifest.json', '', 'not a complete JSON object'],
    ['skills/weigh/manifest.json', `[${MANIFEST}]`, 'not a complete JSON object'],
    ['skills/weigh/skill.md', utf16(skillFile('weigh', 'Weighs.')), 'not UTF-8'],
  ])('%s: %#', (file, content, cause) => {
    const { check, test } = inMemory({ [file]: content });
    expect(check).toEqual([about(file, cause)]);
    expect(test).toEqual([about(file, cause)]);
  });
});

it('reports a manifest in single quotes, wherever it lies', () => {
  const { check, test } = inMemory({ 'tools/weigh/manifest.json': MANIFEST.replaceAll('"', "'") });
  expect(check).toContainEqual(about('tools/weigh/manifest.json', 'double quotes'));
  expect(test).toEqual([about('tools/weigh/manifest.json', 'not valid JSON')]);
});

it('reports a workflow whose "steps" is misspelt', () => {
  const { check } = inMemory({
    'skills/both/SKILL.md': skillFile('both', 'Runs a chain. Use for two things at once.'),
    'skills/both/workflow.yaml': 'step:\n  - skill: orders\n',
  });
  expect(check).toEqual([about('skills/both/workflow.yaml', 'no "steps"')]);
});

it.each([
  ['', 'no "steps"'],
  ['# later\n', 'no "steps"'],
  ['steps:\n', 'no "steps"'],
  ['steps: []\n', 'no "steps"'],
  ['steps:\n  - id: a\n    with: { b: 1 }\n', 'names no skill'],
  ['steps:\n  - geocode\n', 'names no skill'],
])('reports the unfinished workflow %j', (text, cause) => {
  const file = 'skills/orders/workflow.yaml';
  expect(inMemory({ [file]: text }).check).toEqual([about(file, cause)]);
});

it.each(['skilltests.yaml', 'skill-test.yml', 'skill_tests.yaml'])('reads the cases of %s', (name) => {
  const { cases } = inMemory({ [`skills/orders/tests/${name}`]: 'routing: [{ query: a }]' });
  expect(cases).toMatchObject([{ kind: 'routing' }]);
});

it.each([
  ['skills/orders/workflow.yaml', 'steps:\n  - id: a\n    run: make\n'],
  ['skills/orders/workflow.yaml', 'steps:\n  - Ask for the number\n'],
  ['web/public/manifest.json', ''],
  ['web/public/manifest.json', "{'name': 'Shop', 'short_name': 'Shop'}"],
  ['skills/site/manifest.json', gbk('{"id": "/", "description": "@", "start_url": "/"}')],
  ['skills/orders/tests/empty.json', ''],
  ['skills/orders/tests/legacy.json', gbk('[{"query": "@"}]')],
  ['skills/orders/tests/invalid_query.json', '{"query": '],
  ['skills/orders/evals/tsconfig.json', '{ // a comment\n "compilerOptions": {} }'],
  ['skills/orders/evals/eval.yaml', 'name: a\n---\nname: b\n'],
  ['skills/orders/evals/evals.json', '{"skill_name": "orders", "evals": []}'],
  ['skills/orders/evals/evals.json', '{"evals": [{"metric": "bleu"}]}'],
  ['skills/orders/evals/evals.json', '[{"question": "Which prompt?", "answer": "That"}]'],
  ['skills/orders/evals/evals.json', '[]'],
  ['tests/fixtures/eval_set.json', SET],
])('says nothing of %s: %#', (file, content) => {
  expect(inMemory({ [file]: content })).toMatchObject({ check: [], test: [] });
});

it('reads tests at any depth, unless they are ignored', () => {
  const files = { 'skills/orders/tests/a/b/c/d/set.json': SET };
  expect(inMemory(files).cases).toMatchObject([{ kind: 'routing' }]);
  expect(inMemory({ ...files, '.gitignore': 'b/\n' }).cases).toEqual([]);
});

it('says where the search for skills stops', () => {
  const deepest = Array(41).fill('d').join('/');
  expect(inMemory({ [`${deepest}/a/SKILL.md`]: '' }).check).toEqual([about(deepest, 'more than 40 levels')]);
});

describe.skipIf(process.platform === 'win32')('links', () => {
  it.each([
    'skills/gone/SKILL.md',
    'skills/gone/manifest.json',
    'skills/gone',
    '.claude/skills',
    '.claude/skills/gone.md',
    'skills/orders/tests',
    'skills/orders/tests/skilltest.yaml',
    'skills/orders/tests/set.json',
    'skills/orders/evals/evals.json',
    'evals/orders',
  ])('%s is reported when it dangles or loops', (link) => {
    for (const target of ['nowhere', path.basename(link)]) {
      const expected = [about(link, 'leads nowhere')];
      expect(withLinks({ [link]: target })).toMatchObject({ check: expected, test: expected });
    }
  });

  it('that plainly lead to something else are left alone', () => {
    const links = { 'web/build': 'nowhere', 'web/manifest.json': 'nowhere', 'skills/orders/tests/up': '..' };
    expect(withLinks(links)).toMatchObject({ check: [], test: [] });
  });

  it('that dangle are no target for a reference', () => {
    const files = { 'skills/orders/SKILL.md': skillFile('orders', DESCRIPTION, '', 'See [it](notes.md).\n') };
    expect(withLinks({ 'skills/orders/notes.md': 'nowhere' }, files).check).toEqual([
      expect.stringContaining('notes.md does not exist'),
    ]);
  });

  it.each([
    'skills/orders/SKILL.md',
    'skills/orders/manifest.json',
    'skills/orders/workflow.yaml',
    'skills/orders/tests/skilltest.yaml',
    'skills/orders/evals/evals.json',
    'skills/weigh/manifest.json',
    'evals/orders/eval_set.json',
    '.claude/skills/loose.md',
    'skilldesk.yaml',
  ])('%s is reported and not read when it leads out of the project', (link) => {
    const outside = folderOf({ notes: skillFile('orders', PRIVATE) });
    const result = withLinks({ [link]: `${outside}/notes` });
    expect(result.check).toContainEqual(about(link, 'outside the project'));
    expect(JSON.stringify(result)).not.toContain(PRIVATE);
  });

  it.each([
    ['.claude/skills', {}, true],
    ['.config/opencode/skills', {}, true],
    ['.claude/skills', { '.claude/skills/weigh/.git/HEAD': '' }, false],
    ['.claude/skills', { '.git/HEAD': '' }, false],
    ['downloads/.claude/skills', {}, false],
  ])('in ~/%s beside %j are followed anywhere: %s', (name, files, isRead) => {
    const home = folderOf(files);
    vi.stubEnv('HOME', home);
    const folder = `${home}/${name}`;
    fs.mkdirSync(`${folder}/weigh`, { recursive: true });
    fs.symlinkSync(`${folderOf({ notes: skillFile('weigh', PRIVATE) })}/notes`, `${folder}/weigh/SKILL.md`);
    const { skills } = Registry.load(disk, [{ path: folder, boundary: folder, scope: 'user' }]);
    expect(skills.map(({ description }) => description)).toEqual([isRead ? PRIVATE : '']);
  });

  it('work inside the project, and to a whole skill folder anywhere', () => {
    const outside = folderOf({
      'weigh/source.txt': MANIFEST,
      'weigh/tests/set.json': SET,
    });
    fs.symlinkSync('source.txt', `${outside}/weigh/manifest.json`);
    const { skills, cases, check } = withLinks(
      {
        'skills/weigh': `${outside}/weigh`,
        'skills/orders/SKILL.md': '../../library/orders.txt',
        'skills/orders/tests/set.json': '../../../library/set.txt',
      },
      { 'library/orders.txt': ORDERS['skills/orders/SKILL.md'], 'library/set.txt': SET },
    );
    expect(check).toEqual([about('skills/orders/SKILL.md', 'Codex does not find')]);
    expect(skills.map(({ name }) => name)).toEqual(['orders', 'weigh']);
    expect(cases.map(({ kind }) => kind)).toEqual(['routing', 'routing']);
  });

  it('are followed three deep, and the fourth is reported', () => {
    const hops = [1, 2, 3, 4].map(() => folderOf({}));
    for (const at of [0, 1, 2]) fs.symlinkSync(hops[at + 1], `${hops[at]}/skills`);
    expect(withLinks({ 'lib/skills': hops[0] }).check).toEqual([
      about('lib/skills/skills/skills/skills', 'more than 3 links'),
    ]);
  });
});
