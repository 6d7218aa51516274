import { expect, it, vi } from 'vitest';
import { skilldesk } from '../support/cli';
import { fakeAgent } from '../support/fake-agent';
import { folderOf, skillFile } from '../support/skills';

it.skipIf(process.platform === 'win32')('a signal ends the agent along with the command', async () => {
  const home = folderOf({});
  const { lastRun } = fakeAgent(home, 'codex', []);
  const project = folderOf({ 'brew-tea/SKILL.md': skillFile('brew-tea', 'Brews tea.') });
  const env = { PATH: home, HOME: home, TMPDIR: home };
  const command = skilldesk(project, ['route', 'Tea, please', '--provider', 'codex'], env);
  const { pid } = await vi.waitFor(lastRun, 20_000);
  command.kill('SIGTERM');
  expect((await command).signal).toBe('SIGTERM');
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 10_000);
});
