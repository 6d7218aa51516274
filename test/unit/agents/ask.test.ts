import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { askAgent, installedAgents } from '../../../server/src/engines/agents/ask';
import { isRunning } from '../../support/served';
import { registryOf, skillFile } from '../../support/skills';
import { installFake, PROGRAMS } from './support';

const registry = registryOf({
  'skills/brew-tea/SKILL.md': skillFile('brew-tea', 'Brews tea.'),
  'skills/brew-tea/tests/skilltest.yaml': 'routing: []\n',
  'skills/marked/SKILL.md': `\uFEFF${skillFile('marked', 'Starts with a mark.')}`,
  '.claude/settings.json': '{}',
});

const claudeCalls = (name, input) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', name, input }] },
});
const codexRuns = (command) => ({ type: 'item.started', item: { type: 'command_execution', command } });
const geminiCalls = (name, parameters) => ({ type: 'tool_use', tool_name: name, parameters });
const copilotCalls = (toolName, input) => ({
  type: 'tool.execution_start',
  data: { toolName, arguments: input },
});

function prepare(agent, lines, options?) {
  const { lastRun } = installFake(agent, lines, options);
  return { lastRun, ask: (more = {}) => askAgent({ agent, registry, query: 'Tea, please', ...more }) };
}

test.each([
  [
    'claude-code',
    [claudeCalls('Glob', { pattern: '**/*/SKILL.md' }), claudeCalls('Skill', { skill: 'brew-tea' })],
  ],
  ['claude-code', [claudeCalls('Read', { file_path: 'PROJECT/.claude/skills/brew-tea/SKILL.md' })]],
  ['codex', [codexRuns('ls'), codexRuns(`bash -lc 'sed -n 1,99p .agents/skills/brew-tea/SKILL.md'`)]],
  ['codex', [codexRuns('type "PROJECT\\.agents\\skills\\brew-tea\\SKILL.md"')]],
  ['codex', [codexRuns('cd .agents/skills/brew-tea && cat SKILL.md')]],
  ['gemini-cli', [geminiCalls('glob', {}), geminiCalls('activate_skill', { name: 'brew-tea' })]],
  ['copilot-cli', [copilotCalls('glob', {}), copilotCalls('skill', { skill: 'brew-tea' })]],
  ['copilot-cli', [copilotCalls('view', { path: 'PROJECT/.github/skills/brew-tea/SKILL.md' })]],
])('%s takes the skill, and is ended there (case %#)', async (agent, lines) => {
  const { ask, lastRun } = prepare(agent, lines);
  expect((await ask()).skill).toBe(registry.named('brew-tea')[0]);
  expect(isRunning(lastRun().pid)).toBe(false);
  expect(fs.existsSync(lastRun().cwd)).toBe(false);
});

test.each([
  ['claude-code', [{ type: 'result', is_error: false }], undefined],
  ['codex', [{ type: 'error', message: 'Reconnecting' }, { type: 'turn.completed' }], undefined],
  ['gemini-cli', [{ type: 'result', status: 'success' }], undefined],
  ['claude-code', [claudeCalls('Skill', { skill: 'simplify' })], 'simplify'],
  ['codex', [codexRuns('cat /home/me/.codex/skills/.system/imagegen/SKILL.md')], 'imagegen'],
])('%s takes none of the skills (case %#)', async (agent, lines, name) => {
  expect(await prepare(agent, lines).ask()).toMatchObject({ skill: undefined, name });
});

test.each(Object.keys(PROGRAMS))('%s gets no key of ours', async (agent) => {
  for (const name of ['SKILLDESK_API_KEY', 'SKILLDESK_EMBEDDING_API_KEY', 'AGENTS_OWN_API_KEY'])
    vi.stubEnv(name, 'made-up');
  const { ask, lastRun } = prepare(agent, [
    { type: 'result', status: 'success', exitCode: 0 },
    { type: 'turn.completed' },
  ]);
  await ask();
  expect(lastRun().variables.filter((name) => /^(SKILLDESK|AGENTS).*KEY$/.test(name))).toEqual([
    'AGENTS_OWN_API_KEY',
  ]);
});

test.each([
  ['claude-code', [{ type: 'result', is_error: false, stop_reason: 'max_tokens' }], /no answer: max_tokens/],
  ['claude-code', [{ type: 'result', is_error: false, subtype: 'error_max_turns' }], /no answer: error_max/],
  ['codex', [codexRuns('cat /home/me/.agents/skills/brew-tea/SKILL.md')], /installed skill named "brew-tea"/],
  ['codex', [codexRuns('cat ~/.agents/skills/marked/SKILL.md')], /installed skill named "marked"/],
  ['claude-code', [claudeCalls('Skill', { skill: 'kitchen:brew-tea' })], /installed skill/],
  [
    'claude-code',
    [{ type: 'result', is_error: true, result: 'Not logged in' }],
    /gave no answer: Not logged in/,
  ],
  ['gemini-cli', [], /ended without an answer.*Fake complaint/],
  ['copilot-cli', [{ type: 'result', exitCode: 1 }], /ended without an answer/],
  ['copilot-cli', [{ type: 'session.error', data: { message: '400' } }], /gave no answer: 400/],
])('%s cannot be measured (case %#)', async (agent, lines, message) => {
  await expect(prepare(agent, lines, { exitCode: 1 }).ask()).rejects.toThrow(message);
});

test('the agent gets the skills alone, the conversation, and how to sign in', async () => {
  const home = {
    '.claude/settings.json': JSON.stringify({
      model: 'opus',
      gcpAuthRefresh: 'sign-in',
      hooks: { Stop: [] },
    }),
  };
  const { ask, lastRun } = prepare('claude-code', [{ type: 'result' }], { home });
  await ask({ history: [{ role: 'user', text: 'I am cold' }], model: 'haiku' });
  const { files, input, args } = lastRun();
  expect(Object.keys(files).sort()).toEqual([
    '.claude/skills/brew-tea/SKILL.md',
    '.claude/skills/marked/SKILL.md',
    'settings.json',
  ]);
  expect(JSON.parse(files['settings.json'])).toEqual({
    model: 'opus',
    gcpAuthRefresh: 'sign-in',
    disableAllHooks: true,
    disableSkillShellExecution: true,
  });
  expect(input).toMatch(/User: I am cold[^]*Tea, please$/);
  expect(args).toContain('--model=haiku');
});

test("Codex is told to leave out installed copies and the user's MCP servers", async () => {
  const home = {
    '.agents/skills/brew-tea/SKILL.md': '',
    '.codex/config.toml': '[mcp_servers.files]\ncommand = "x"\n',
  };
  const { ask, lastRun } = prepare('codex', [{ type: 'turn.completed' }], { home });
  await ask();
  expect(lastRun().args.join(' ')).toMatch(
    /mcp_servers.files.enabled=false .*brew-tea.+SKILL.md",enabled=false/,
  );
});

test.each([
  '[mcp_servers]\nfiles = { command = "x" }\n',
  'mcp_servers.files.command = "x"\n',
  '\uFEFF[ mcp_servers . "files" ]\r\ncommand = "x"\r\n',
  'notes = """\n[mcp_servers.other]\n"""\n[mcp_servers.files]\nlimit = 9223372036854775807\n',
])("Codex's MCP servers are found however the TOML spells them (case %#)", async (config) => {
  const home = { '.codex/config.toml': config };
  const { ask, lastRun } = prepare('codex', [{ type: 'turn.completed' }], { home });
  await ask();
  expect(lastRun().args.filter((arg) => arg.startsWith('mcp_'))).toEqual(['mcp_servers.files.enabled=false']);
});

test.each([
  'error=exec_command failed: CreateProcess { message: "Rejected(`pwsh.exe` rejected: blocked by policy)" }',
  'error=exec_command failed for `pwsh.exe`: CreateProcess { message: "Rejected(blocked by policy)" }',
])('a command that Codex refused to start leaves "no skill" unmeasured (case %#)', async (stderr) => {
  const end = { type: 'turn.completed' };
  await expect(prepare('codex', [end], { stderr, exitCode: 0 }).ask()).rejects.toThrow(
    /could not start a command.*blocked by policy/,
  );
  const reads = codexRuns('cat .agents/skills/brew-tea/SKILL.md');
  expect((await prepare('codex', [reads, end], { stderr }).ask()).name).toBe('brew-tea');
});

test('Codex is not started when its settings cannot be read', async () => {
  const { ask, lastRun } = prepare('codex', [], { home: { '.codex/config.toml': '[mcp_servers' } });
  await expect(ask()).rejects.toThrow('not valid TOML');
  expect(lastRun).toThrow();
});

test("Copilot CLI is told to leave out the user's MCP servers, or is not started", async () => {
  const withConfig = (text) =>
    prepare('copilot-cli', [{ type: 'result', exitCode: 0 }], { home: { '.copilot/mcp-config.json': text } });
  const { ask, lastRun } = withConfig('{"mcpServers": {"files": {}}}');
  await ask();
  expect(lastRun().args).toContain('--disable-mcp-server=files');
  await expect(withConfig('{"mcpServers": {').ask()).rejects.toThrow('not valid JSON');
});

test('a timeout is an error, not a miss', async () => {
  await expect(prepare('codex', []).ask({ timeoutSeconds: 0.2 })).rejects.toThrow(
    'did not decide within 0.2 seconds',
  );
});

test('cancelling ends the agent', async () => {
  const { ask, lastRun } = prepare('codex', []);
  const cancellation = new AbortController();
  const answer = ask({ signal: cancellation.signal });
  await expect.poll(lastRun).toBeDefined();
  const { pid } = lastRun();
  cancellation.abort();
  await expect(answer).rejects.toMatchObject({ name: 'AbortError' });
  expect(isRunning(pid)).toBe(false);
});

test('a missing agent, and a request that names its skill, are refused', async () => {
  const { ask } = prepare('codex', []);
  expect(await installedAgents()).toEqual(['codex']);
  await expect(ask({ agent: 'gemini-cli' })).rejects.toThrow('there is no "gemini" on the PATH');
  await expect(ask({ query: 'Use $brew-tea now' })).rejects.toThrow('nothing to route');
});
