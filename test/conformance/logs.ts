import assert from 'node:assert/strict';
import { execa } from 'execa';
import { openProject } from '../../server/src/api/project';
import { readLogs } from '../../server/src/api/usage/read';
import { usage } from '../../server/src/api/usage/report';
import type { AgentId } from '../../server/src/engines/agents/ids';
import { HOSTS } from '../../server/src/hosts/profiles';
import { createPlace } from './sandbox';
import { signInTo, startScriptedModel } from './scripted-model';

const AGENTS = {
  'claude-code': {
    start: ['claude', '-p'],
    resume: ['claude', '--continue', '--fork-session', '-p'],
    load: { call: 'Skill', input: { skill: 'tea' } },
    typed: '/bread rye',
  },
  codex: {
    start: ['codex', 'exec'],
    resume: ['codex', 'exec', 'resume', '--last'],
    load: { call: 'exec_command', input: { cmd: 'cat .agents/skills/tea/SKILL.md' } },
    typed: '$bread rye',
  },
  'gemini-cli': {
    start: ['gemini', '--skip-trust', '--allowed-tools', 'activate_skill', '-p'],
    resume: ['gemini', '--skip-trust', '--resume', 'latest', '-p'],
    load: { call: 'activate_skill', input: { name: 'tea' } },
    typed: '/bread rye',
  },
};

/** Holds a conversation with the real agent, resumes it, and reads its logs back. */
export async function checkLogs(agent: AgentId) {
  const { start, resume, load, typed } = AGENTS[agent];
  const model = await startScriptedModel([load, { say: 'Done.' }]);
  const { env, files } = signInTo(model.url);
  const folder = agent === 'codex' ? '.agents/skills' : HOSTS[agent].search.projectFolders[0];
  const skills = ['tea', 'bread'].map((name) => [
    `${folder}/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: Makes ${name}.\n---\nSteps.\n`,
  ]);
  const { project: cwd, home } = createPlace({ ...files, ...Object.fromEntries(skills) });
  try {
    for (const [program, ...args] of [
      [...start, 'A cup of oolong'],
      [...resume, typed],
    ])
      await execa(program, args, { cwd, env: { ...env, HOME: home }, stdin: 'ignore', timeout: 120_000 });
  } finally {
    model.close();
  }
  const project = openProject([], { cwd });
  const { requests, read } = await usage(project, await readLogs(project, { home, now: new Date() }));
  assert.deepEqual(
    requests.map(({ query, skill, how, host }) => [query, skill, how, host]),
    [
      ['A cup of oolong', 'tea', 'chosen', agent],
      [typed, 'bread', 'typed', agent],
    ],
  );
  assert.deepEqual([read.unreadableLines, read.unknownRecords], [0, 0]);
}
