import { expect, it, vi } from 'vitest';
import { runOnSave } from '../../../client/src/testing/continuous';
import { registerProfiles } from '../../../client/src/testing/profiles';

const commands = vi.hoisted(() => new Map());

vi.mock('../../../client/src/testing/continuous', () => ({ runOnSave: vi.fn(() => ({ dispose() {} })) }));
vi.mock('vscode', () => ({
  l10n: { t: (text) => text },
  commands: { registerCommand: (id, run) => commands.set(id, run), executeCommand() {} },
  TestRunProfileKind: {},
  TestRunRequest: vi.fn(),
}));

it('keeps Run Tests on Save as it was across a reload', async () => {
  const stored = new Map();
  const workspaceState = { get: (key) => stored.get(key), update: (key, value) => stored.set(key, value) };
  const watchesAfterReload = () => {
    vi.mocked(runOnSave).mockClear();
    const [services, controller] = [
      { context: { workspaceState, subscriptions: [] } },
      { createRunProfile: () => ({}) },
    ];
    registerProfiles(services as never, controller as never, null, null, null);
    return vi.mocked(runOnSave).mock.calls.length > 0;
  };
  expect(watchesAfterReload()).toBe(false);
  await commands.get('skilldesk.watchTests')();
  expect(watchesAfterReload()).toBe(true);
  await commands.get('skilldesk.unwatchTests')();
  expect(watchesAfterReload()).toBe(false);
});
