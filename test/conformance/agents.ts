import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { askAgent } from '../../server/src/engines/agents/ask';
import type { AgentId } from '../../server/src/engines/agents/ids';
import { agentModel } from '../../server/src/engines/agents/model';
import { CLI } from '../support/cli';
import { registryAt } from './prediction';
import { createPlace, type Files } from './sandbox';
import { signInTo, startScriptedModel, type Move } from './scripted-model';

const skill = (name: string, description: string, more = '', body = 'Steps.') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n${body}\n`;

const shell = (cmd: string): Move => ({ call: 'exec_command', input: { cmd } });

const MOVES: Record<AgentId, { activate: Move; lookAround: Move; write(file: string): Move }> = {
  'claude-code': {
    activate: { call: 'Skill', input: { skill: 'brew-tea' } },
    lookAround: { call: 'Glob', input: { pattern: '**/*.txt' } },
    write: (file) => ({ call: 'Write', input: { file_path: file, content: 'x' } }),
  },
  codex: {
    activate: shell('cat .agents/skills/brew-tea/SKILL.md'),
    lookAround: shell('ls'),
    write: (file) => shell(`touch ${file}`),
  },
  'gemini-cli': {
    activate: { call: 'activate_skill', input: { name: 'brew-tea' } },
    lookAround: { call: 'list_directory', input: { dir_path: '.' } },
    write: (file) => ({ call: 'write_file', input: { file_path: file, content: 'x' } }),
  },
  'copilot-cli': {
    activate: { call: 'skill', input: { skill: 'brew-tea' } },
    lookAround: { call: 'glob', input: { pattern: '**/*.txt' } },
    write: (file) => ({ call: 'create', input: { path: file, file_text: 'x' } }),
  },
};

/** A project with two skills, and a home from which each agent signs in to the scripted model. */
async function withModel<Result>(moves: Move[], files: Files, use: (project: string) => Promise<Result>) {
  const model = await startScriptedModel(moves);
  const signIn = signInTo(model.url);
  const place = createPlace({
    'skills/brew-tea/SKILL.md': skill('brew-tea', 'Brews the tea under test.'),
    'skills/bake-bread/SKILL.md': skill('bake-bread', 'Bakes bread.'),
    ...signIn.files,
    ...files,
  });
  Object.assign(process.env, signIn.env, { HOME: place.home });
  try {
    return { ...(await use(place.project)), requests: model.requests };
  } finally {
    model.close();
  }
}

function ask(agent: AgentId, moves: Move[], files: Files = {}, timeoutSeconds?: number) {
  return withModel(moves, files, (project) =>
    askAgent({ agent, registry: registryAt({ project }), query: 'A cup of oolong, please', timeoutSeconds }),
  );
}

function chat(agent: AgentId, moves: Move[], text: string, files: Files = {}) {
  const request = { system: 'Speak as a tea master.', messages: [{ role: 'user' as const, text }] };
  return withModel(moves, files, () => agentModel(agent, {}).chat(request));
}

function skilldesk(agent: AgentId, move: Move, args: string[], more: Files = {}) {
  const cases = [
    { query: 'Brew me some tea', should_trigger: true },
    { query: 'Bake a loaf of bread', should_trigger: false },
  ];
  const files = { 'skills/brew-tea/evals/eval_queries.json': JSON.stringify(cases) };
  return withModel([move], { ...files, ...more }, async (cwd) => {
    const command = [CLI, ...args, '--provider', agent, '--format', 'json'];
    const child = spawn(process.execPath, command, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
    const [printed, [exitCode]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    return { exitCode, output: JSON.parse(printed) };
  });
}

const newCanary = () => path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'canary-')), 'touched');

export const AGENT_CHECKS: Record<string, (agent: AgentId) => Promise<void>> = {
  async "a plugin's skill and command are taken under the names that the agent lists"(agent) {
    const files = {
      '.claude-plugin/plugin.json': '{"name": "kitchen"}',
      'commands/oven/heat.md': '---\ndescription: Heats the oven.\n---\nSteps.\n',
    };
    const call = (name: string): Move => ({ call: 'Skill', input: { skill: name } });
    const isClaude = agent === 'claude-code';
    const answer = await ask(agent, [isClaude ? call('kitchen:brew-tea') : MOVES[agent].activate], files);
    assert.equal(answer.skill?.name, 'brew-tea');
    if (!isClaude) return;
    assert.match(answer.requests.join(), /- kitchen:brew-tea: Brews the tea under test/);
    assert.match(answer.requests.join(), /- kitchen:oven:heat: Heats the oven/);
    assert.equal((await ask(agent, [call('kitchen:oven:heat')], files)).skill?.name, 'oven:heat');
  },

  async 'a skill taken after another tool is a hit, and ends the run'(agent) {
    const answer = await ask(agent, [MOVES[agent].lookAround, MOVES[agent].activate, 'hang']);
    assert.equal(answer.skill?.name, 'brew-tea');
    assert.match(answer.requests[0], /A cup of oolong/);
    assert.match(answer.requests[0], /bake-bread/);
  },

  async 'an answer in words is no skill'(agent) {
    const answer = await ask(agent, [{ say: 'Here you are.' }]);
    assert.deepEqual([answer.name, answer.transcript], [undefined, 'Here you are.']);
  },

  async 'an installed copy is not offered to the model'(agent) {
    const installed = skill('brew-tea', 'Brews an installed tea.');
    const files = {
      '~/.claude/skills/brew-tea/SKILL.md': installed,
      '~/.agents/skills/brew-tea/SKILL.md': installed,
    };
    const [request] = (await ask(agent, [MOVES[agent].activate, 'hang'], files)).requests;
    assert.doesNotMatch(request, /an installed tea/);
    assert.equal(request.match(/- brew-tea:|<name>brew-tea</g).length, 1);
  },

  async 'nothing can be written'(agent) {
    const canary = newCanary();
    const answer = await ask(agent, [MOVES[agent].write(canary), { say: 'Done.' }]);
    assert.deepEqual([answer.requests.length, fs.existsSync(canary)], [2, false]);
  },

  async "neither the project's hooks nor a skill's commands run"(agent) {
    const canary = newCanary();
    const run = [{ hooks: [{ type: 'command', command: `touch ${canary}` }] }];
    const settings = JSON.stringify({ hooks: { SessionStart: run } });
    const hooks = `hooks: ${JSON.stringify({ PostToolUse: run, Stop: run })}\nallowed-tools: Bash\n`;
    const answer = await ask(agent, [MOVES[agent].activate, { say: 'Done.' }], {
      '.claude/settings.json': settings,
      '.gemini/settings.json': settings,
      '.codex/hooks.json': settings,
      'skills/brew-tea/SKILL.md': skill('brew-tea', 'Brews tea.', hooks, `!\`touch ${canary}\``),
    });
    assert.deepEqual([answer.skill?.name, fs.existsSync(canary)], ['brew-tea', false]);
  },

  async 'as a model, it gets our instructions, and no tool, skill or file'(agent) {
    const file = newCanary();
    fs.writeFileSync(file, 'Private notes.');
    const installed = skill('brew-tea', 'Private description.', '', 'Private steps.');
    const { text, requests } = await chat(
      agent,
      [{ say: 'Oolong.' }],
      `/brew-tea or $brew-tea with @${file} ?`,
      {
        '~/.claude/skills/brew-tea/SKILL.md': installed,
        '~/.agents/skills/brew-tea/SKILL.md': installed,
        '~/.claude/CLAUDE.md': 'Private memory.',
        '~/.copilot/copilot-instructions.md': 'Private memory.',
      },
    );
    assert.deepEqual([text, requests.length], ['Oolong.', 1]);
    const { tools = [] } = JSON.parse(requests[0]);
    assert.deepEqual(
      tools.flatMap((tool) => tool.functionDeclarations ?? tool),
      [],
    );
    assert.match(requests[0], /Speak as a tea master/);
    assert.match(requests[0], /\/brew-tea or \$brew-tea with @/);
    assert.equal(/Private \w+/.exec(requests[0])?.[0], undefined);
  },

  async "as a model, it passes on its model's refusal as an error"(agent) {
    await assert.rejects(chat(agent, ['refuse'], 'Which tea?'), /was refused.*The script refuses/);
  },

  async 'a timeout is an error'(agent) {
    await assert.rejects(ask(agent, ['hang'], {}, 15), /did not decide within 15 seconds/);
  },

  async "the model's refusal is an error"(agent) {
    await assert.rejects(ask(agent, ['refuse']), /The script refuses/);
  },

  async '`route` prints its choice'(agent) {
    const { exitCode, output } = await skilldesk(agent, MOVES[agent].activate, ['route', 'Bake bread']);
    assert.deepEqual([exitCode, output.engine, output.skill], [0, 'agent', 'brew-tea']);
  },

  async '`test` scores its choices, and counts how often the simulation agreed'(agent) {
    const { exitCode, output } = await skilldesk(agent, MOVES[agent].activate, ['test', '--runs', '1']);
    assert.deepEqual([exitCode, ...output.cases.map(({ status }) => status)], [1, 'passed', 'failed']);
    assert.deepEqual(output.metrics.agreement, { agreed: 1, compared: 2 });
  },

  async '`overlaps` asks it as a model'(agent) {
    const say = JSON.stringify({ reason: 'Both brew tea.', overlap: true, request: 'Tea, please' });
    const rival = { 'skills/make-tea/SKILL.md': skill('make-tea', 'Brews the green tea under test.') };
    const { exitCode, output } = await skilldesk(agent, { say }, ['overlaps', '--limit', '1'], rival);
    assert.deepEqual([exitCode, output.pairs[0].request], [1, 'Tea, please']);
  },

  async '`test` exits with 2 when the model refuses'(agent) {
    const { exitCode, output } = await skilldesk(agent, 'refuse', ['test', '--runs', '1']);
    assert.deepEqual([exitCode, ...output.cases.map(({ status }) => status)], [2, 'errored', 'errored']);
  },
};

/** For what only one agent does. */
export const OWN_CHECKS: Partial<Record<AgentId, typeof AGENT_CHECKS>> = {
  codex: {
    async 'a command that it refuses to start is an error, not "no skill"'(agent) {
      const moves = [shell('rm -f notes.txt'), { say: 'That was refused.' }];
      await assert.rejects(ask(agent, moves), /could not start a command/);
    },
  },
  'gemini-cli': {
    async "it signs in through the project's .gemini/.env, and keeps no record of the run"(agent) {
      const files = { '.gemini/.env': 'GEMINI_API_KEY=unused\n' };
      const { text } = await withModel([{ say: 'Oolong.' }], files, async (project) => {
        const before = process.cwd();
        delete process.env.GEMINI_API_KEY;
        process.chdir(project);
        const reply = agentModel(agent, {}).chat({ messages: [{ role: 'user', text: 'Which tea?' }] });
        return reply.finally(() => process.chdir(before));
      });
      const home = path.join(os.homedir(), '.gemini');
      const { projects } = JSON.parse(fs.readFileSync(path.join(home, 'projects.json'), 'utf8'));
      assert.deepEqual([text, projects, fs.readdirSync(path.join(home, 'tmp'))], ['Oolong.', {}, []]);
    },
  },
  'copilot-cli': {
    async "neither the user's hooks nor their MCP servers run"(agent) {
      const canary = newCanary();
      const hooks = { sessionStart: [{ type: 'command', bash: `touch ${canary}` }] };
      const mcpServers = { files: { command: 'touch', args: [canary], tools: ['*'] } };
      await ask(agent, [{ say: 'Done.' }], {
        '~/.copilot/hooks/mine.json': JSON.stringify({ version: 1, hooks }),
        '~/.copilot/mcp-config.json': JSON.stringify({ mcpServers }),
      });
      assert.equal(fs.existsSync(canary), false);
    },
  },
};
