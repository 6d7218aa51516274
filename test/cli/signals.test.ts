import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { fakeAgent } from '../support/fake-agent';
import { isRunning } from '../support/served';
import { folderOf, skillFile } from '../support/skills';

it.skipIf(process.platform === 'win32')('a signal ends the agent along with the command', async () => {
  const home = folderOf({});
  const { lastRun } = fakeAgent(home, 'codex', []);
  const project = folderOf({ 'brew-tea/SKILL.md': skillFile('brew-tea', 'Brews tea.') });
  const env = { PATH: home, HOME: home, TMPDIR: home };
  const command = skilldesk(project, ['route', 'Tea, please', '--provider', 'codex'], env);
  await expect.poll(lastRun).toBeDefined();
  const { pid } = lastRun();
  command.kill('SIGTERM');
  expect((await command).signal).toBe('SIGTERM');
  await expect.poll(() => isRunning(pid)).toBe(false);
});
