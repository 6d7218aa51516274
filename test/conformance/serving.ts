import assert from 'node:assert/strict';
import { execa } from 'execa';
import { CLI } from '../support/cli';
import { echoSkill } from '../support/served';
import { createPlace } from './sandbox';
import { signInTo, startScriptedModel } from './scripted-model';

/** Claude Code finds, loads and runs a skill through `skilldesk serve`, and calls a resident one. */
export async function checkServing() {
  const tool = (name: string, input: object) => ({ call: `mcp__skills__${name}`, input });
  const model = await startScriptedModel([
    tool('search_skills', { query: 'brew some tea' }),
    tool('load_skill', { name: 'brew-tea' }),
    tool('run_skill', { name: 'brew-tea', arguments: { cups: '3' } }),
    tool('bake-bread', {}),
    { say: 'Done.' },
  ]);
  const { project, home } = createPlace({
    ...echoSkill('brew-tea', 'oolong'),
    ...echoSkill('bake-bread', 'loaf'),
    ...signInTo(model.url).files,
    'skilldesk.yaml': 'skills:\n  bake-bread: { resident: true }\n',
  });
  const servers = JSON.stringify({
    mcpServers: { skills: { command: process.execPath, args: [CLI, 'serve'] } },
  });
  const args = ['-p', 'Tea, please', '--mcp-config', servers, '--allowedTools', 'mcp__skills'];
  await execa('claude', args, {
    cwd: project,
    env: { HOME: home },
    stdin: 'ignore',
    timeout: 120_000,
  }).finally(model.close);

  const results = JSON.parse(model.requests.at(-1))
    .messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === 'tool_result')
    .map(({ content }) => content[0].text ?? content);
  assert.match(results[0], /^\{"skills":\[\{"name":"brew-tea"/);
  assert.match(results[1], /Instructions of oolong/);
  assert.match(results[2], /\{"reply":"oolong","cups":3\}/);
  assert.match(results[3], /\{"reply":"loaf","cups":1\}/);
}
