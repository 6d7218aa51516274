import fs from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { enginesOf } from '../../../server/src/engines/engines';
import { askForJson } from '../../../server/src/engines/models/ask';
import { registryOf, skillFile } from '../../support/skills';
import { installFake } from './support';

const usage = { input_tokens: 7, output_tokens: 2 };
const claudeSends = (block) => ({ type: 'assistant', message: { content: [block] } });
const AGENTS = {
  'claude-code': {
    systemFile: 'system.md',
    says: (text) => [
      claudeSends({ type: 'text', text }),
      { type: 'result', usage: { ...usage, input_tokens: 3, cache_read_input_tokens: 4 } },
    ],
    args: `--print --output-format stream-json --verbose --no-session-persistence --setting-sources project
      --settings settings.json --strict-mcp-config --tools "" --permission-mode dontAsk --disable-slash-commands
      --system-prompt-file system.md`,
  },
  codex: {
    systemFile: 'system.md',
    says: (text) => [
      { type: 'item.completed', item: { type: 'agent_message', text } },
      { type: 'turn.completed', usage },
    ],
    args: `exec --json --sandbox read-only --skip-git-repo-check --ephemeral --ignore-rules
      --config approval_policy="never" --config notify=[] --config features.hooks=false
      --config features.plugins=false --config features.apps=false
      --config features.skill_mcp_dependency_install=false --config model_instructions_file="system.md"
      --config include_environment_context=false --config include_permissions_instructions=false
      --config skills.include_instructions=false --config web_search="disabled"
      --config tools.experimental_request_user_input.enabled=false --config features.shell_tool=false
      --config features.unified_exec=false --config features.view_image=false --config features.multi_agent=false
      --config features.goals=false --config features.image_generation=false --config features.sleep_tool=false`,
  },
  'gemini-cli': {
    systemFile: '.gemini/system.md',
    says: (text) => [
      ...[text.slice(0, 2), text.slice(2)].map((content) => ({
        type: 'message',
        role: 'assistant',
        content,
      })),
      { type: 'result', status: 'success', stats: usage },
    ],
    args: '--output-format stream-json --approval-mode default --extensions none --allowed-mcp-server-names none',
  },
  'copilot-cli': {
    systemFile: '.github/agents/skilldesk.agent.md',
    says: (content) => [
      { type: 'assistant.message', data: { content } },
      { type: 'result', exitCode: 0 },
    ],
    args: `--output-format json --available-tools=none --no-ask-user --no-custom-instructions --no-auto-update
      --no-remote-export --disable-builtin-mcps --trust-folder --agent=skilldesk`,
  },
};

async function prepare(provider, lines, { home = {}, ...choice } = {}) {
  const { lastRun } = installFake(provider, lines, { home });
  const model = { provider, ...choice };
  return { lastRun, ...(await enginesOf({ model, judgeModel: 'strict' }, { readKey: () => undefined })) };
}

const saying = (text) => ({ system: 'Be brief.', messages: [{ role: 'user' as const, text }] });

test.each(Object.keys(AGENTS))('%s answers as a model without tools', async (agent) => {
  const { says, args, systemFile } = AGENTS[agent];
  const { chat, lastRun } = await prepare(agent, says('Oolong.'));
  expect(await chat.chat(saying('Which tea?'))).toMatchObject({
    text: 'Oolong.',
    isCut: false,
    usage:
      agent === 'copilot-cli' ? { inputTokens: 0, outputTokens: 0 } : { inputTokens: 7, outputTokens: 2 },
  });
  const run = lastRun();
  expect(run.args.map((arg) => arg || '""')).toEqual(args.split(/\s+/));
  expect([run.files[systemFile].split('---\n').at(-1), run.input]).toEqual(['Be brief.', 'Which tea?']);
  expect(fs.existsSync(run.cwd)).toBe(false);
});

test('the judge is another model of the same agent, and is asked for JSON text', async () => {
  const { chat, judge, lastRun } = await prepare('codex', AGENTS.codex.says('{"met": true}'));
  expect(await askForJson(judge, saying('Met?'), z.object({ met: z.boolean() }))).toEqual({ met: true });
  expect(lastRun().args.at(-1)).toBe('--model=strict');
  expect(lastRun().files['system.md']).toContain('Answer with one JSON object');
  expect(judge.id).not.toBe(chat.id);
});

test('a message stays text where the agent would act on it', async () => {
  const home = { '.agents/skills/brew-tea/SKILL.md': '' };
  const { chat, lastRun } = await prepare('codex', AGENTS.codex.says('Yes.'), { home });
  await chat.chat(saying('/init with $brew-tea'));
  expect(lastRun().input).toBe('My message:\n/init with $brew-tea');
  expect(lastRun().args.join(' ')).toMatch(/brew-tea.+SKILL.md",enabled=false/);
});

test('a reply that ends at a limit is marked as cut', async () => {
  const lines = [claudeSends({ type: 'text', text: 'Oo' }), { type: 'result', stop_reason: 'max_tokens' }];
  const { chat } = await prepare('claude-code', lines);
  expect(await chat.chat(saying('Which tea?'))).toMatchObject({ isCut: true, finishReason: 'max_tokens' });
});

test.each([
  ['Not logged in', 'refused'],
  ['Prompt is too long', 'context-overflow'],
])('the failure "%s" is no reply', async (result, kind) => {
  const lines = [claudeSends({ type: 'text', text: result }), { type: 'result', is_error: true, result }];
  const { chat } = await prepare('claude-code', lines);
  await expect(chat.chat(saying('Tea?'))).rejects.toMatchObject({
    kind,
    message: expect.stringContaining(result),
  });
});

test('a timeout is an error', async () => {
  const { chat } = await prepare('codex', [], { timeoutSeconds: 0.2 });
  await expect(chat.chat(saying('Tea?'))).rejects.toMatchObject({ kind: 'timeout' });
});

test('the agent chooses a skill, and then fills its contract as a model', async () => {
  const parameters = 'parameters: { type: object, properties: { cups: { type: integer } } }\n';
  const registry = registryOf({
    'skills/brew-tea/SKILL.md': skillFile('brew-tea', 'Brews tea.').replace(
      'description:',
      `${parameters}$&`,
    ),
  });
  const takes = claudeSends({ type: 'tool_use', name: 'Skill', input: { skill: 'brew-tea' } });
  const { router } = await prepare('claude-code', [takes, ...AGENTS['claude-code'].says('{"cups": 2}')]);
  expect(await router.route(registry, { query: '2 cups of tea' })).toMatchObject({
    engine: 'agent',
    decision: { name: 'brew-tea' },
    arguments: { values: { cups: 2 }, problems: [] },
  });
  expect(router.countRequests(registry, {})).toBe(2);
  expect(router.countRequests(registry, { skipArguments: true })).toBe(1);
});
