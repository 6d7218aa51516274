import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { version as release } from '../../../package.json';
import { openProject } from '../../../server/src/api/project';
import { readLogs } from '../../../server/src/api/usage/read';
import { replayAgainst } from '../../../server/src/api/usage/replay';
import { usage } from '../../../server/src/api/usage/report';
import { commitAll } from '../../support/git';
import { folderOf, skillFile } from '../../support/skills';

const CLAUDE = '.claude/projects/p/a.jsonl';
const CODEX = '.codex/sessions/2026/03/01/rollout-a.jsonl';
const GEMINI = '.gemini/tmp/p/chats/session-a.jsonl';
const at = (second) => new Date(Date.UTC(2026, 2, 1, 0, 0, second)).toISOString();
const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function setUp() {
  const cwd = folderOf({
    '.claude/skills/tea/SKILL.md': skillFile('tea', 'Brews oolong tea. Use when asked to brew or steep tea.'),
    '.claude/skills/bread/SKILL.md': skillFile('bread', 'Bakes sourdough. Use when asked to bake bread.'),
  });
  const home = folderOf({ 'empty.txt': '' });
  const write = (name, content) => {
    const file = path.join(home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, Array.isArray(content) ? jsonl(content) : content);
    return file;
  };
  const claude = (type) => (second, content, more?) => ({
    ...{ type, cwd, sessionId: 's', uuid: `u${second}`, timestamp: at(second), message: { content } },
    ...more,
  });
  const tool = (second, name, input, more?) =>
    claude('assistant')(second, [{ type: 'tool_use', name, input }], more);
  const look = async (options?) => {
    const project = openProject([], { cwd });
    return usage(project, await readLogs(project, { home, now: new Date('2026-03-10'), ...options }));
  };
  return { cwd, home, write, look, tool, user: claude('user') };
}

const pairs = ({ requests }) => requests.map(({ query, skill }) => [query, skill]);
const counts = ({ skills }) =>
  Object.fromEntries(skills.map(({ name, chosen, typed }) => [name, [chosen, typed]]));

describe('Claude Code', () => {
  it('takes only what was typed, and counts a resumed log once', async () => {
    const { write, look, user, tool } = setUp();
    const first = [
      user(1, '<system-reminder>Be brief.</system-reminder>A cup, please'),
      tool(2, 'Skill', { skill: 'kitchen:tea' }),
      user(3, [{ type: 'tool_result', content: 'Launched' }]),
      user(4, 'Steps.', { isMeta: true }),
      tool(5, 'Read', { file_path: '/p/skills/tea/SKILL.md' }),
      user(6, '<command-name>/clear</command-name>'),
      user(7, '<local-command-stdout>ok</local-command-stdout>'),
      user(8, 'So far: tea.', { isCompactSummary: true }),
      user(9, 'I am hungry'),
    ];
    const typed =
      '<command-message>bread</command-message><command-name>/bread</command-name><command-args>rye</command-args>';
    write(CLAUDE, first);
    write(
      '.claude/projects/p/b.jsonl',
      [...first, user(10, typed)].map((each) => ({ ...each, sessionId: 't' })),
    );
    const report = await look();
    expect(pairs(report)).toEqual([
      ['A cup, please', 'tea'],
      ['I am hungry', null],
      ['/bread rye', 'bread'],
    ]);
    expect(counts(report)).toEqual({ tea: [1, 0], bread: [0, 1] });
    expect(report.misses).toMatchObject([{ query: 'I am hungry', skill: 'bread', evidence: 'typed' }]);
  });

  it("gives a subagent's load to the request that it served", async () => {
    const { write, look, user, tool } = setUp();
    write(CLAUDE, [user(1, 'Feed us'), user(9, 'Thanks')]);
    const side = { isSidechain: true };
    write('.claude/projects/p/a/subagents/x.jsonl', [
      user(2, 'Bake', side),
      tool(3, 'Skill', { skill: 'bread' }, side),
    ]);
    expect(pairs(await look())).toEqual([
      ['Feed us', 'bread'],
      ['Thanks', null],
    ]);
  });
});

describe('a turn of Claude Code', () => {
  it('starts with what a person typed, even while the agent works', async () => {
    const { write, look, user, tool } = setUp();
    const queued = (second, prompt, more?) =>
      user(second, '', {
        ...{ type: 'attachment', message: undefined },
        attachment: { type: 'queued_command', commandMode: 'prompt', prompt, ...more },
      });
    write(CLAUDE, [
      user(1, 'What is a <system-reminder> for?'),
      user(2, 'Review this', { origin: { kind: 'peer' } }),
      queued(3, '再来一杯', { origin: { kind: 'human' } }),
      queued(4, 'From a peer', { origin: { kind: 'peer' } }),
      queued(5, 'Finished', { commandMode: 'task-notification' }),
      tool(6, 'Skill', { skill: 'tea' }),
    ]);
    expect(pairs(await look())).toEqual([
      ['What is a <system-reminder> for?', null],
      ['再来一杯', 'tea'],
    ]);
  });

  it('belongs to the folder in which it started', async () => {
    const { write, look, user, tool } = setUp();
    const away = { cwd: '/elsewhere' };
    write(CLAUDE, [
      ...[user(1, 'Here'), tool(2, 'Skill', { skill: 'tea' }, away)],
      ...[user(3, 'There', away), tool(4, 'Skill', { skill: 'bread' })],
    ]);
    const report = await look();
    expect([pairs(report), counts(report)]).toEqual([[['Here', 'tea']], { tea: [1, 0], bread: [0, 0] }]);
  });

  it('does not use a skill that it opens to edit', async () => {
    const { write, look, user, tool } = setUp();
    const file = { file_path: '/p/tea/SKILL.md' };
    write(CLAUDE, [
      ...[user(1, 'Reword it'), tool(2, 'Read', file), tool(3, 'Edit', file), tool(4, 'Read', file)],
      ...[user(5, 'Try it'), tool(6, 'Skill', { skill: 'tea' }), tool(7, 'Edit', file)],
    ]);
    const report = await look();
    expect([report.requests.map(({ skill }) => skill), counts(report).tea]).toEqual([
      [null, 'tea'],
      [1, 0],
    ]);
  });

  it('is no miss if it edits a skill, which the user then tries', async () => {
    const { write, look, user, tool } = setUp();
    const edit = tool(2, 'Edit', { file_path: '/p/tea/SKILL.md' });
    write(CLAUDE, [user(1, 'Say more on how to brew oolong tea'), edit, user(3, '/tea')]);
    expect(await look()).toMatchObject({ misses: [], agreement: { withoutSkill: { requests: 0 } } });
  });

  it('is no miss if the skill is called hours later, or only ever by name', async () => {
    const { cwd, write, look, user } = setUp();
    fs.mkdirSync(`${cwd}/.claude/skills/ship`);
    fs.writeFileSync(
      `${cwd}/.claude/skills/ship/SKILL.md`,
      '---\nname: ship\ndescription: Ships.\ndisable-model-invocation: true\n---\nSteps.\n',
    );
    write(CLAUDE, [user(1, 'Tidy up'), user(2, '/ship'), user(3, 'Good night'), user(30_000, '/bread')]);
    expect((await look()).misses).toEqual([]);
  });

  it('counts a tool result that was cut short as unreadable', async () => {
    const { write, look, user } = setUp();
    const result = jsonl([user(1, [{ type: 'tool_result', content: '价格' }])]);
    write(CLAUDE, result + result.slice(0, -4) + jsonl([user(2, 'Lost')]));
    expect((await look()).read).toMatchObject({ lines: 2, unreadableLines: 1 });
  });
});

describe('Codex', () => {
  const item = (second, payload) => ({ timestamp: at(second), type: 'response_item', payload });
  const says = (second, text) => item(second, { role: 'user', content: [{ type: 'input_text', text }] });
  const runs = (second, cmd) => item(second, { type: 'function_call', arguments: JSON.stringify({ cmd }) });

  it('tells requests from context, and typed skills from chosen ones', async () => {
    const { cwd, write, look } = setUp();
    write(CODEX, [
      { type: 'session_meta', payload: { cwd } },
      says(1, '<environment_context>x</environment_context>'),
      says(2, 'A cup'),
      { type: 'event_msg', payload: { type: 'user_message', message: 'A cup' } },
      runs(3, "sed -n '1,50p' skills/tea/SKILL.md"),
      runs(4, "sed -n '51,99p' skills/tea/SKILL.md"),
      says(5, '$bread rye'),
      says(6, '<skill>\n<name>bread</name>\nSteps.</skill>'),
      runs(7, 'cat skills/bread/SKILL.md'),
    ]);
    const report = await look();
    expect(pairs(report)).toEqual([
      ['A cup', 'tea'],
      ['$bread rye', 'bread'],
    ]);
    expect(counts(report)).toEqual({ tea: [1, 0], bread: [0, 1] });
  });

  it.each([
    [['bash', '-lc', 'cat "my skills/tea/SKILL.md" 2>/dev/null'], 'tea'],
    ['cd skills/tea && cat SKILL.md', 'tea'],
    ['Get-Content C:\\p\\tea\\SKILL.md', 'tea'],
    ['git add skills/tea/SKILL.md', null],
    ['cat skills/*/SKILL.md', null],
    ['cat draft > skills/tea/SKILL.md', null],
    ['sed -i s/a/b/ skills/tea/SKILL.md', null],
  ])('takes %j for a load of %s', async (command, skill) => {
    const { write, look } = setUp();
    write(CODEX, [says(1, 'Go'), runs(2, command)]);
    expect(pairs(await look({ all: true }))).toEqual([['Go', skill]]);
  });

  it('sees loads in code mode, and none in a patch or in what Codex adds', async () => {
    const { write, look } = setUp();
    const calls = (second, name, input) => item(second, { type: 'custom_tool_call', name, input });
    write(CODEX, [
      says(1, '# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\nA cup'),
      says(2, 'Warning: apply_patch was requested via shell.'),
      calls(3, 'exec', String.raw`await tools.exec_command({ cmd: "pwd\ncat \"skills/tea/SKILL.md\"" });`),
      says(4, 'Reword it'),
      runs(5, 'cat skills/bread/SKILL.md'),
      calls(6, 'apply_patch', '*** Update File: skills/bread/SKILL.md\n+cmd: "cat skills/tea/SKILL.md"'),
    ]);
    expect(pairs(await look({ all: true }))).toEqual([
      ['A cup', 'tea'],
      ['Reword it', null],
    ]);
  });

  it('counts once what a fork copies with new times', async () => {
    const { cwd, write, look } = setUp();
    const start = (id, forked_from_id?) => ({ type: 'session_meta', payload: { id, forked_from_id, cwd } });
    const turn = (second) => [says(second, 'A cup'), runs(second + 1, 'cat skills/tea/SKILL.md')];
    write(CODEX, [start('a'), ...turn(1)]);
    write('.codex/sessions/fork.jsonl', [start('b', 'a'), start('a'), ...turn(3), ...turn(5)]);
    write('.codex/sessions/other.jsonl', [start('c'), ...turn(7)]);
    const report = await look();
    expect([report.requests.map(({ time }) => time), counts(report).tea]).toEqual([
      [1, 5, 7].map(at),
      [3, 0],
    ]);
  });

  it('reads a compressed log', async () => {
    const { write, look } = setUp();
    const text = Buffer.from(jsonl([says(1, 'Go')]));
    // A Zstandard frame of one raw block.
    const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, text.length, 0, 0, 0]);
    header.writeUIntLE(text.length * 8 + 1, 6, 3);
    write('.codex/archived_sessions/rollout-a.jsonl.zst', Buffer.concat([header, text]));
    write('.codex/archived_sessions/rollout-b.jsonl.zst', 'not compressed at all, and so unreadable');
    const report = await look({ all: true });
    expect(pairs(report)).toEqual([['Go', null]]);
    expect(report.read.unreadableFiles).toHaveLength(1);
  });
});

it('counts a rewritten message of Gemini CLI once, and finds its project by hash or marker', async () => {
  const { cwd, write, look } = setUp();
  const user = (id, text) => ({ id, type: 'user', timestamp: at(1), content: [{ text }] });
  const call = (status) => ({
    id: 'g',
    type: 'gemini',
    toolCalls: [{ name: 'activate_skill', args: { name: 'tea' }, status }],
  });
  write(GEMINI, [
    { sessionId: 's', projectHash: hash('sha256', cwd) },
    ...[user('a', '<session_context>x'), user('b', 'A cup'), call('scheduled'), call('success')],
    { ...user('d', ''), content: [{ functionResponse: {} }, { text: 'The file' }] },
    user('e', 'System: Please continue.'),
    { $set: { messages: [user('b', 'A cup'), call('success')] } },
  ]);
  write('.gemini/tmp/q/.project_root', '/elsewhere');
  write('.gemini/tmp/q/chats/session-b.jsonl', [user('c', 'Other')]);
  const report = await look();
  expect([pairs(report), counts(report).tea]).toEqual([[['A cup', 'tea']], [1, 0]]);
});

describe('traces', () => {
  it('reads numbers that are written as text', async () => {
    const { write, look } = setUp();
    const calls = ['40', '', 'n/a'].map((exec_latency) => ({
      skill_name: 'tea',
      exec_code: '0',
      exec_latency,
    }));
    const { versions } = await look({ logs: [write('trace', calls)] });
    expect(versions).toMatchObject([{ calls: 3, successRate: 1, latencyMs: { median: 40, p95: 40 } }]);
  });

  it('puts a pre-release before its release', async () => {
    const { write, look } = setUp();
    const calls = ['2.0.0', '2.0.0-rc.1'].map((version) => ({ skill_name: 'tea', version, exec_code: 0 }));
    const { versions } = await look({ logs: [write('trace', calls)] });
    expect(versions[1]).toMatchObject({ version: '2.0.0', change: { from: '2.0.0-rc.1' } });
  });

  it('counts a search and the call that follows as one use', async () => {
    const { write, look } = setUp();
    const session_snapshot = { id: 's' };
    const file = write('trace', [
      { query: 'A cup', skill_name: 'tea', session_snapshot },
      { skill_name: 'tea', exec_code: 0, session_snapshot },
      { skill_name: 'bread' },
      { skill_name: 'bread' },
      { query: 'Hello' },
    ]);
    const report = await look({ logs: [file] });
    expect(pairs(report)).toEqual([
      ['A cup', 'tea'],
      ['Hello', null],
    ]);
    expect(counts(report)).toEqual({ tea: [1, 0], bread: [2, 0] });
  });

  it.each([
    [10, 4, 0, { successRate: false, latency: false }],
    [10, 5, 9, { successRate: true, latency: true }],
    [3000, 3, 0, { successRate: false, latency: false }],
    [3000, 30, 0, { successRate: true, latency: false }],
  ])(
    'compares versions over %i calls, with %i failures and %i ms more',
    async (length, failed, slower, change) => {
      const { write, look } = setUp();
      const calls = (version, failures, more) =>
        Array.from({ length }, (_, n) => ({
          skill_name: 'tea',
          version,
          exec_code: n < failures ? 'timeout' : 0,
          exec_latency: (n % 5) + more,
        }));
      const { versions } = await look({
        logs: [write('trace', [...calls('1.10.0', failed, slower), ...calls('1.9.0', 0, 0)])],
      });
      expect(versions).toMatchObject([
        { version: '1.9.0', successRate: 1, latencyMs: { median: 2, p95: 4 } },
        { version: '1.10.0', errors: { timeout: failed }, change },
      ]);
    },
  );
});

it('counts other projects only when asked, and honours the start date', async () => {
  const { cwd, write, look, user } = setUp();
  write(CLAUDE, [user(1, 'Early'), user(5, 'Below', { cwd: `${cwd}/src` })]);
  const other = write('.claude/projects/q/b.jsonl', [user(9, 'Beside', { cwd: `${cwd}-2` })]);
  const queries = async (options) => (await look(options)).requests.map(({ query }) => query);
  expect(await queries({})).toEqual(['Early', 'Below']);
  expect(await queries({ all: true, since: new Date(at(5)) })).toEqual(['Below', 'Beside']);
  expect(await queries({ logs: [other] })).toEqual(['Beside']);
  await expect(look({ logs: [`${other}x`] })).rejects.toThrow('There is no log file');
});

it("counts an agent's log that names no folder only when asked", async () => {
  const { write, look, user } = setUp();
  const log = write(CLAUDE, [user(1, 'Somewhere', { cwd: undefined })]);
  expect(await look()).toMatchObject({ requests: [], read: { otherProjects: 1 } });
  for (const options of [{ all: true }, { logs: [path.dirname(log)] }])
    expect(pairs(await look(options))).toEqual([['Somewhere', null]]);
});

it('keeps a request that only starts like a command', async () => {
  const { write, look, user } = setUp();
  const tagged = '<command-name>/deploy</command-name><command-args>to staging</command-args>';
  const texts = ['/tmp is full', '/deploy', tagged, '/compact keep the plan', '/tea for two'];
  write(
    CLAUDE,
    texts.map((text, second) => user(second, text)),
  );
  expect(pairs(await look())).toEqual([
    ['/tmp is full', null],
    ['/tea for two', 'tea'],
  ]);
});

it.each([
  ['\uFEFF', false],
  ['\uFEFF', true],
  ['', false],
])('says that a log is UTF-16 (%#)', async (mark, isBigEndian) => {
  const { write, look, user } = setUp();
  const bytes = Buffer.from(mark + jsonl([user(1, 'Hello')]), 'utf16le');
  const file = write(CLAUDE, isBigEndian ? bytes.swap16() : bytes);
  expect((await look()).read.unreadableFiles).toEqual([{ file, reason: expect.stringContaining('UTF-16') }]);
});

it('reports what it could not read', async () => {
  const { write, look, user } = setUp();
  write(CLAUDE, `\uFEFF${JSON.stringify(user(1, 'Hello'))}\r\n\nnull\n{"new":1}\n{"type":"us`);
  expect(await look()).toMatchObject({
    requests: [{ query: 'Hello' }],
    read: { lines: 4, unreadableLines: 1, unknownRecords: 2 },
  });
});

it('calls a skill unused only on the evidence of recent logs', async () => {
  const { write, look, user, tool } = setUp();
  expect(await look()).toMatchObject({ hasData: false, unused: undefined });
  write(CLAUDE, [user(1, 'A cup'), tool(2, 'Skill', { skill: 'tea' }), user(3, 'Hello')]);
  const { unused } = await look({ since: new Date(at(3)) });
  expect(unused).toMatchObject({ days: 9, skills: [{ name: 'bread' }] });
  expect(unused.skills[0].frees.find(({ host }) => host === 'claude-code').amount).toBeGreaterThan(46);
  expect((await look({ now: new Date('2026-06-01') })).unused).toBeUndefined();
});

it('reports a firm estimate for which nothing was loaded', async () => {
  const { write, look, user } = setUp();
  write(CLAUDE, [user(1, 'Brew some oolong tea'), user(2, 'Rename this variable')]);
  expect((await look()).misses).toMatchObject([{ skill: 'tea', evidence: 'estimate' }]);
});

it('replays the loss of a request whose skill is hidden from the model', async () => {
  const { cwd, home, write, user, tool } = setUp();
  write(CLAUDE, [user(1, 'Brew oolong'), tool(2, 'Skill', { skill: 'tea' })]);
  commitAll(cwd);
  const file = `${cwd}/.claude/skills/tea/SKILL.md`;
  fs.writeFileSync(
    file,
    fs.readFileSync(file, 'utf8').replace('name:', 'disable-model-invocation: true\nname:'),
  );
  const project = openProject([], { cwd });
  const { moves } = await replayAgainst(project, await readLogs(project, { home, now: new Date() }), 'HEAD');
  expect(moves).toEqual([{ query: 'Brew oolong', from: 'tea', to: null, effect: 'worse' }]);
});

it('charts uses in 30 steps that reach back to the first', async () => {
  const { write, look } = setUp();
  const days = ['2026-01-10', '2026-01-11', '2026-03-09', '2026-03-12', undefined];
  const logs = [
    write(
      'trace',
      days.map((time) => ({ skill_name: 'tea', time })),
    ),
  ];
  expect((await look({ logs })).timeline).toEqual({
    start: '2026-01-10',
    stepDays: 2,
    skills: [{ name: 'tea', uses: [2, ...Array(28).fill(0), 2] }],
  });
});

it('groups unserved requests, leaving out misses, small talk and lone ones', async () => {
  const { write, look, user } = setUp();
  const queries = [
    ...['Convert this invoice to a spreadsheet', 'go on', '把会议记录翻译成英文', 'Brew some oolong tea'],
    ...['Turn the March invoice into a spreadsheet', 'go on', '请翻译这份会议记录', 'Brew some oolong tea'],
    ...['Convert this invoice to a spreadsheet', 'Water the balcony tomatoes'],
  ];
  write(
    CLAUDE,
    queries.map((query, second) => user(second, query)),
  );
  expect((await look()).unserved).toEqual([
    { count: 3, queries: [queries[0], queries[4]] },
    { count: 2, queries: [queries[6], queries[2]] },
  ]);
});

it("compares the estimate only with an agent's own choices among known skills", async () => {
  const { write, look } = setUp();
  const log = write('trace', [
    { query: 'Brew oolong', skill_name: 'tea' },
    { query: 'Bake sourdough', skill_name: 'tea' },
    { query: 'Something warm', skill_name: 'tea', exec_code: 0, session_snapshot: { id: 'a' } },
    { query: 'Rename this variable' },
    { query: 'Steep tea' },
    { query: 'Fill in a form', skill_name: 'forms' },
    { query: 'Bake bread', skill_name: 'bread', exec_code: null, session_snapshot: { id: 'b' } },
  ]);
  expect((await look({ logs: [log] })).agreement).toEqual({
    withSkill: { requests: 3, agreed: 1 },
    withoutSkill: { requests: 2, agreed: 1 },
  });
});

// The fixture is an entry as it was stored. Never edit it: add a folder for each new version.
it('writes and reads version 1 of the cache, and starts afresh on any other entry', async () => {
  const { home, write, look, user, tool } = setUp();
  const more = { cwd: '/shop' };
  const padding = { type: 'summary', summary: 'x'.repeat(70_000) };
  const log = write(CLAUDE, [user(1, 'A cup', more), tool(2, 'Skill', { skill: 'tea' }, more), padding]);
  const { ino: inode, size } = fs.statSync(log);
  const options = { cacheFolder: path.join(home, 'cache'), all: true };
  const entry = path.join(options.cacheFolder, hash('sha256', log));
  await look(options);
  const fixture = path.join(__dirname, '../../cli/fixtures/usage-cache-v1/entry');
  const [header, body] = fs.readFileSync(fixture, 'utf8').split('\n');
  const stored = (changes?, text = body) =>
    `${JSON.stringify({ ...JSON.parse(header), release, inode, ...changes })}\n${text}`;
  expect(fs.readFileSync(entry, 'utf8')).toBe(stored());
  for (const [text, bytesRead] of [
    [stored(), 0],
    [stored({ version: 2 }), size],
    [stored({ release: '0.0.0' }), size],
    [stored({ inode: inode + 1 }), size],
    [stored({}, body.replace('A cup', 'A mug')), size],
    [stored().slice(0, -9), size],
  ]) {
    fs.writeFileSync(entry, text);
    const report = await look(options);
    expect([pairs(report), report.read.bytesRead]).toEqual([[['A cup', 'tea']], bytesRead]);
  }
});

it('notices a log that is overwritten in the middle', async () => {
  const { home, write, look, user } = setUp();
  const padding = { type: 'summary', summary: 'x'.repeat(70_000) };
  const options = { cacheFolder: path.join(home, 'cache') };
  write(CLAUDE, [padding, user(1, 'Private'), padding]);
  await look(options);
  const later = new Date(Date.now() + 5000);
  fs.utimesSync(write(CLAUDE, [padding, user(1, 'Blanked'), padding]), later, later);
  expect(pairs(await look(options))).toEqual([['Blanked', null]]);
});

it('reads only what is new, keeps no secret, and notices a rewritten log', async () => {
  const { home, write, look, user } = setUp();
  const cacheFolder = path.join(home, 'cache');
  const padding = { type: 'summary', summary: 'x'.repeat(70_000) };
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const next = jsonl([user(2, '再来一杯')]);
  const file = write(CLAUDE, jsonl([user(1, `Use ${secret}`), padding]) + next.slice(0, 20));
  const options = { cacheFolder, now: new Date() };
  await look(options);
  fs.appendFileSync(file, next.slice(20));
  const second = await look(options);
  expect(pairs(second)).toEqual([
    ['Use ***', null],
    ['再来一杯', null],
  ]);
  expect(second.read).toMatchObject({ bytesRead: Buffer.byteLength(next), unreadableLines: 0 });
  expect(fs.readFileSync(path.join(cacheFolder, fs.readdirSync(cacheFolder)[0]), 'utf8')).not.toContain(
    secret,
  );
  write(CLAUDE, [user(3, 'Anew'), padding, padding]);
  expect(pairs(await look(options))).toEqual([['Anew', null]]);
});
