import { vi } from 'vitest';
import { fakeAgent } from '../../support/fake-agent';
import { folderOf } from '../../support/skills';

export const PROGRAMS = {
  'claude-code': 'claude',
  codex: 'codex',
  'gemini-cli': 'gemini',
  'copilot-cli': 'copilot',
};

/** A fake of the agent, as the only program on the PATH and in a home of its own. */
export function installFake(agent, lines, { exitCode = undefined, home = {}, stderr = undefined } = {}) {
  const folder = folderOf(home);
  for (const name of ['PATH', 'HOME', 'USERPROFILE']) vi.stubEnv(name, folder);
  for (const name of ['CODEX_HOME', 'CLAUDE_CONFIG_DIR', 'GEMINI_CLI_HOME', 'COPILOT_HOME'])
    vi.stubEnv(name, undefined);
  return fakeAgent(folder, PROGRAMS[agent], lines, exitCode, stderr);
}
