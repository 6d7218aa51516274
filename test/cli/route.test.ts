import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { stubbedModel } from '../support/model';
import { fail, routeTo } from '../support/model-stub';
import { folderOf, skillFile } from '../support/skills';

const project = (more = {}) =>
  folderOf({
    'skills/bake-bread/SKILL.md': skillFile(
      'bake-bread',
      'Bakes sourdough bread. Use when asked for a loaf.',
    ),
    'skills/brew-tea/SKILL.md': skillFile('brew-tea', '冲泡绿茶。用户想喝茶时使用。'),
    ...more,
  });
const json = ['--format', 'json'];
const lines = (stdout) => stdout.split('\n').map((line) => JSON.parse(line));

it('labels an offline answer as an estimate, and lets siblings compete', async () => {
  const { stdout, exitCode } = await skilldesk(project(), ['route', 'A sourdough loaf', 'skills/brew-tea']);
  expect(stdout).toMatch(/^"A sourdough loaf" → bake-bread {2}\(offline estimate/);
  expect(exitCode).toBe(0);
});

it('warns of a pick that no target host can read, which then misses its expectation', async () => {
  const folder = project({
    'skills/post/SKILL.md': `\n${skillFile('post', 'Tracks a parcel.')}`,
    'queries.jsonl': '{"query": "Track a parcel", "expect": "post"}\n',
  });
  const warning = expect.stringContaining('No target host shows its model the description of "post"');
  const routed = (...args) => skilldesk(folder, ['route', ...args]);
  expect(await routed('Track a parcel')).toMatchObject({ exitCode: 0, stderr: warning });
  expect(await routed('--queries', 'queries.jsonl')).toMatchObject({ exitCode: 1, stderr: warning });
  expect(await routed('--queries', 'queries.jsonl', '--host', 'spec')).toMatchObject({
    exitCode: 0,
    stderr: '',
  });
  expect((await routed('A sourdough loaf')).stderr).toBe('');
});

it('routes to a skill whose configuration is missing, and says that it would not be served', async () => {
  const folder = project({
    'skills/forecast/SKILL.md': skillFile('forecast', 'Tells the weather.', 'dependencies: [config:sky_key]'),
  });
  const { stdout, stderr, exitCode } = await skilldesk(folder, ['route', 'Tell the weather', ...json]);
  expect({ exitCode, ...JSON.parse(stdout) }).toMatchObject({ exitCode: 0, skill: 'forecast' });
  expect(stderr).toMatch(/Set SKY_KEY\..*out of routing/);
  expect((await skilldesk(folder, ['route', 'Tell the weather'], { SKY_KEY: 'a' })).stderr).toBe('');
});

it('gives a line for each query of a file as Windows saves it', async () => {
  const queries = '\uFEFF{"query": "帮我冲泡绿茶"}\r\n\r\n{"query": "Fix my bicycle", "id": 2} ';
  const { stdout } = await skilldesk(project({ 'q.jsonl': queries }), [
    'route',
    '--queries',
    'q.jsonl',
    'skills',
    ...json,
  ]);
  expect(lines(stdout)).toMatchObject([
    {
      query: '帮我冲泡绿茶',
      skill: 'brew-tea',
      engine: 'offline',
      candidates: [{ name: 'brew-tea', score: expect.any(Number) }],
    },
    { query: 'Fix my bicycle', skill: null, candidates: [] },
  ]);
});

it.each([
  [['--queries', 'bad.jsonl'], 'bad.jsonl:2 is not one JSON object'],
  [['--queries', 'wide.jsonl'], 'not UTF-8'],
  [[' '], 'no request to route'],
  [['Tea', 'notes'], 'no skills to route to'],
  [['Tea', '--model', 'small'], 'has no provider'],
])('refuses %j', async (args, message) => {
  const folder = project({
    'bad.jsonl': '{"query": "Tea"}\nTea\n',
    'wide.jsonl': Buffer.from('\uFEFF{"query": "Tea"}', 'utf16le'),
    'notes/todo.txt': '',
  });
  expect(await skilldesk(folder, ['route', ...args])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

it('lets a model decide, with earlier turns and repeats', async () => {
  const choices = ['fry-eggs', 'brew-tea', 'brew-tea'];
  const { stub } = await stubbedModel((request) => routeTo(request, choices.shift()));
  const args = [
    'route',
    'A sourdough loaf',
    '--history',
    'assistant: Tea?',
    '--runs',
    '3',
    '--trace',
    ...stub.flags,
    ...json,
  ];
  const { stdout } = await skilldesk(project(), args, { SKILLDESK_API_KEY: 'key-from-the-variable' });
  expect(JSON.parse(stdout)).toMatchObject({
    skill: 'brew-tea',
    engine: 'model',
    candidates: [{ name: 'bake-bread' }],
    tally: [
      { skill: 'brew-tea', hits: 2 },
      { skill: null, unknownSkill: 'fry-eggs', hits: 1 },
    ],
  });
  expect(stdout).not.toContain('key-from-the-variable');
  expect(stub.requests[0]).toMatchObject({
    apiKey: 'key-from-the-variable',
    messages: [{ role: 'assistant', text: 'Tea?' }, { role: 'user' }],
  });
});

it('goes on after a malformed reply, stops at a refused key, and calls neither "no skill"', async () => {
  const queries = ['garbled', 'fine', 'locked', 'never'].map((query) => JSON.stringify({ query })).join('\n');
  const { stub } = await stubbedModel(
    ({ messages }) => ({ garbled: '???', fine: 'none', locked: fail(401) })[messages[0].text],
  );
  const args = ['route', '--queries', 'q.jsonl', ...stub.flags, ...json];
  const { stdout, exitCode } = await skilldesk(project({ 'q.jsonl': queries }), args);
  expect(lines(stdout).map(({ skill, error }) => [skill, error?.kind])).toEqual([
    [undefined, 'malformed'],
    [null, undefined],
    [undefined, 'key'],
  ]);
  expect(exitCode).toBe(2);
});

it("keeps a model's words from steering the terminal", async () => {
  const { stub } = await stubbedModel(() =>
    JSON.stringify({ skill: 'none', reason: '\u001b[2J\n::error::x' }),
  );
  const { stdout } = await skilldesk(project(), ['route', 'Tea', '--trace', ...stub.flags]);
  expect(stdout).toContain('Why: \uFFFD[2J ::error::x');
  expect(stdout).not.toMatch(/^\s*::/m);
});

it('says which plugins and samples it took, and routes within one plugin', async () => {
  const plugin = (name, description) => ({
    [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
    [`${name}/skills/${name}-loaf/SKILL.md`]: skillFile(`${name}-loaf`, description),
  });
  const folder = folderOf({
    ...plugin('bakery', 'Bakes a sourdough loaf.'),
    ...plugin('deli', 'Slices a loaf.'),
    'fixtures/stub/SKILL.md': skillFile('stub', 'Stands in.'),
  });
  const run = (...flags) => skilldesk(folder, ['route', 'A sourdough loaf', ...json, ...flags]);
  const all = await run();
  expect(all.stderr).toMatch(/Left out 1 fixture[^]*all 2 plugins/);
  expect(JSON.parse(all.stdout).skill).toBe('bakery-loaf');
  expect(JSON.parse((await run('--plugin', 'deli')).stdout).candidates).toMatchObject([
    { name: 'deli-loaf' },
  ]);
  expect(await run('--plugin', 'dairy')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('bakery, deli'),
  });
  expect((await skilldesk(folder, ['catalog', '--host', 'codex'])).stderr).toContain('Left out 1 fixture');
});
