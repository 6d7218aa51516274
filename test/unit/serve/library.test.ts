import fs from 'node:fs';
import { INVALID_SPAN_CONTEXT, trace } from '@opentelemetry/api';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../server/src/library/main';
import { readJsonLines } from '../../support/files';
import { echoSkill, HANGING_SKILL, isRunning } from '../../support/served';
import { folderOf } from '../../support/skills';

const TEA = echoSkill('brew-tea', 'tea');
const NEEDS_KEY = echoSkill('bake-bread', 'loaf', { more: 'dependencies: ["config:oven_key"]\n' });

async function open(files, options = {}) {
  const folder = folderOf(files);
  const project = await openProject(folder, { config: {}, trace: `${folder}/logs/trace.jsonl`, ...options });
  onTestFinished(() => project.close());
  const traces = () => readJsonLines(`${folder}/logs/trace.jsonl`);
  return { folder, project, traces };
}

test('checks, lists, routes, runs and tests a project', async () => {
  const { project } = await open({
    ...TEA,
    'brew-tea/tests/eval_queries.json': '[{"query": "brew tea", "should_trigger": true}]',
    'bad/SKILL.md': 'No frontmatter.',
  });
  expect((await project.check()).diagnostics.map(({ rule }) => rule)).toContain('missing-frontmatter');
  expect(await project.catalog('codex')).toMatchObject({
    skills: [{ name: 'brew-tea' }],
    dropped: [{ name: 'bad' }],
  });
  await expect(project.catalog('nobody')).rejects.toThrow('There is no host');
  expect(await project.route('brew some tea')).toMatchObject({ skill: 'brew-tea', estimate: true });
  expect(await project.run('brew-tea', { cups: '3' })).toMatchObject({ success: true, data: { cups: 3 } });
  expect((await project.run('brew-tee')).error).toMatchObject({
    code: 'unknown_skill',
    message: expect.stringContaining('"brew-tea"'),
  });
  expect(await project.test()).toMatchObject({
    cases: expect.arrayContaining([expect.objectContaining({ skill: 'brew-tea', status: 'passed' })]),
  });
});

test('a skill without its configuration is kept out of routing and tools, and says why', async () => {
  const { project } = await open({ ...TEA, ...NEEDS_KEY });
  expect(await project.route('bake bread')).toMatchObject({
    skill: null,
    removed: [{ name: 'bake-bread', reason: expect.stringContaining('oven_key') }],
  });
  expect((await project.tools('anthropic')).map(({ name }) => name)).toEqual(['brew-tea']);
  expect((await project.run('bake-bread')).error.code).toBe('missing_config');
});

test('every skill gets a tool whose name a provider takes, and that can be called', async () => {
  const instructions = (name) => ({
    [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Advice.\n---\nAbout ${name}.`,
  });
  const names = ['run_skill', '泡茶', '烤面包'];
  const { project } = await open(Object.assign({}, TEA, ...names.map(instructions)));
  const [tea, ...others] = (await project.tools('openai')).map((tool) => tool.function);
  expect(tea).toMatchObject({ name: 'brew-tea', parameters: { properties: { cups: { type: 'integer' } } } });
  expect(await project.callTool('brew-tea', '{"cups": 2}')).toEqual({
    text: '{"reply":"tea","cups":2}',
    isError: false,
  });
  expect((await project.callTool('brew-tea', '{"cups": ')).isError).toBe(true);
  expect(others).toHaveLength(3);
  for (const [position, { name }] of others.entries()) {
    expect(name).toMatch(/^[\w-]{1,64}$/);
    expect((await project.callTool(name, {})).text).toContain(`About ${names[position]}.`);
  }
});

test('reads only the text files of the skill itself', async () => {
  const folder = folderOf({
    ...TEA,
    'other.md': 'Outside',
    'brew-tea/.env': 'KEY=1',
    'brew-tea/logo.png': '\0',
  });
  fs.symlinkSync('../other.md', `${folder}/brew-tea/link.md`);
  fs.symlinkSync('..', `${folder}/brew-tea/up`);
  const project = await openProject(folder);
  onTestFinished(() => project.close());
  expect(await project.readFile('brew-tea', '.\\references\\notes.md')).toBe('Notes of tea.\n');
  for (const path of ['../other.md', `${folder}/other.md`, 'link.md', 'up/other.md', '.env', 'references'])
    await expect(project.readFile('brew-tea', path)).rejects.toThrow('is not a file of');
  await expect(project.readFile('brew-tea', 'logo.png')).rejects.toThrow('cannot be read as UTF-8 text');
});

test('traces each search, route and call, with secrets masked', async () => {
  const { project, traces } = await open(
    { ...TEA, ...NEEDS_KEY },
    { config: { oven_key: 'plain-oven-word' } },
  );
  const session = await project.session('ada');
  await session.search('brew tea with plain-oven-word');
  await session.route('zebra, password=Tr4vel9Lugg4ge7');
  await session.run('brew-tea', { cups: '2', login: { apiKey: 'short' } });
  await session.run('brew-tea', { cups: 'many' });
  const [searched, routed, ran, refused] = traces();
  expect(searched).toMatchObject({ query: 'brew tea with ***', skill_name: 'brew-tea', exec_code: null });
  expect(routed).toMatchObject({ query: 'zebra, password=***', skill_name: null });
  expect(ran).toEqual({
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    trace_id: expect.stringMatching(/^[\da-f]{32}$/),
    query: null,
    skill_name: 'brew-tea',
    version: '1.0.0',
    input_args: { cups: 2, login: { apiKey: '***' } },
    exec_code: 0,
    exec_latency: expect.any(Number),
    worker_error: null,
    session_snapshot: { id: 'ada', versions: { 'brew-tea': '1.0.0' } },
  });
  expect(refused).toMatchObject({
    exec_code: 'invalid_input',
    worker_error: expect.stringContaining('cups'),
  });
});

test("emits spans to the application's provider, under the trace line's id", async () => {
  const ended = [];
  const context = { ...INVALID_SPAN_CONTEXT, traceId: 'a'.repeat(32), spanId: 'b'.repeat(16) };
  const startSpan = (name) => {
    const seen = { name };
    const keep = (fields) => Object.assign(seen, fields);
    return { setAttributes: keep, setStatus: keep, spanContext: () => context, end: () => ended.push(seen) };
  };
  trace.setGlobalTracerProvider({ getTracer: () => ({ startSpan }) });
  onTestFinished(() => trace.disable());
  const { project, traces } = await open(TEA);
  await project.run('brew-tea', { cups: 'many' });
  expect(ended).toMatchObject([{ name: 'skilldesk.run', 'skilldesk.skill_name': 'brew-tea', code: 2 }]);
  expect(traces()[0].trace_id).toBe(context.traceId);
});

test('closing ends a running script, and its call is still traced', async () => {
  const { project, folder, traces } = await open(HANGING_SKILL, { timeoutSeconds: 100 });
  const running = project.run('hang', { pidFile: `${folder}/pid` });
  await expect.poll(() => fs.readFileSync(`${folder}/pid`, 'utf8')).toMatch(/\d/);
  await project.close();
  expect(isRunning(Number(fs.readFileSync(`${folder}/pid`, 'utf8')))).toBe(false);
  expect(traces()).toMatchObject([{ exec_code: 'cancelled' }]);
  expect((await running).error.code).toBe('cancelled');
  await expect(project.list()).rejects.toThrow('closed');
});

test('run_skill refuses a misplaced argument, rather than run on the defaults', async () => {
  const { project } = await open(TEA);
  expect(await project.callTool('run_skill', { name: 'brew-tea', cups: 3 })).toEqual({
    text: expect.stringContaining('takes no "cups"'),
    isError: true,
  });
});

test.skipIf(process.platform === 'win32')('a link does not show a hidden file', async () => {
  const folder = folderOf({ ...TEA, 'brew-tea/.env': 'KEY=1' });
  fs.symlinkSync('.env', `${folder}/brew-tea/settings.txt`);
  fs.symlinkSync('references/notes.md', `${folder}/brew-tea/notes.md`);
  const project = await openProject(folder);
  onTestFinished(() => project.close());
  await expect(project.readFile('brew-tea', 'settings.txt')).rejects.toThrow('is not a file');
  expect(await project.readFile('brew-tea', 'notes.md')).toBe('Notes of tea.\n');
});

test('a refusal does not quote a secret argument into the trace', async () => {
  const { project, traces } = await open(
    echoSkill('brew-tea', 'tea', { more: '    password: { type: boolean }\n' }),
  );
  for (const password of [73317331, 'a"b 7331', '7331 '.repeat(40), { old: ['7331'] }])
    await project.run('brew-tea', { password });
  expect(traces().map(({ worker_error }) => worker_error.split('but is ')[1])).toEqual([
    '***.',
    '"***".',
    '"***….',
    '{"old":["***"]}.',
  ]);
});
