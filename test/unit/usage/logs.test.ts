import { hash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { at, CLAUDE, counts, jsonl, pairs, setUp } from './support';

const CODEX = '.codex/sessions/2026/03/01/rollout-a.jsonl';
const GEMINI = '.gemini/tmp/p/chats/session-a.jsonl';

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
