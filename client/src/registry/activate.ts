import * as vscode from 'vscode';
import {
  listCommands,
  listSkills,
  registryChanged,
  rescan,
  usesChanged,
  type AllSettings,
  type SkillSummary,
} from '../../../server/src/lsp/protocol';
import { messageOf } from '../errors';
import { registerCommand, type Feature } from '../feature';
import { describeTally, tallies } from '../testing/tallies';
import { saveSettings } from '../settings';
import { RegistryTree } from './tree';

const POLL_MS = 5000;

export const activateRegistry: Feature = (services) => {
  const { context, server, log } = services;
  const loadSkills = async (): Promise<SkillSummary[]> => {
    const lists = (await server.startIfNeeded()) ? [listSkills, listCommands] : [];
    const skills = (await Promise.all(lists.map((list) => server.request(list, null)))).flat();
    void vscode.commands.executeCommand('setContext', 'skilldesk.hasSearched', true);
    return skills;
  };
  const tree = new RegistryTree(loadSkills, (skill) => describeTally(tallies.get(skill.uri)));
  const redraw = (): void => tree.changed.fire();
  const reload = (): Promise<void> => tree.reload().catch((error: unknown) => log.error(messageOf(error)));
  const view = vscode.window.createTreeView('skilldesk.registry', {
    treeDataProvider: tree,
    showCollapseAll: true,
  });
  // A folder that is copied in can raise no event for its files, so a visible, empty view polls.
  const poll = setInterval(() => {
    if (server.state !== 'idle') clearInterval(poll);
    else if (view.visible) void server.startIfNeeded();
  }, POLL_MS);
  context.subscriptions.push(
    view,
    { dispose: () => clearInterval(poll) },
    tallies.onDidChange(redraw),
    // The server reports after any change on the disk, and after Refresh.
    server.listen(registryChanged, () => reload().then(() => tree.followFiles())),
    // The editor does not watch the user's own skills, nor what lies behind a link.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && tree.followFiles()),
    server.listen(usesChanged, reload),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('skilldesk.registry.arrangeBy') && redraw(),
    ),
  );

  const setter = (values: Partial<AllSettings['registry']>) => () => saveSettings('registry', values);
  registerCommand(services, 'skilldesk.groupByFolder', setter({ arrangeBy: 'folder' }));
  registerCommand(services, 'skilldesk.groupByGroup', setter({ arrangeBy: 'group' }));
  registerCommand(services, 'skilldesk.showUserSkills', setter({ includeUserSkills: true }));
  registerCommand(services, 'skilldesk.hideUserSkills', setter({ includeUserSkills: false }));
  registerCommand(services, 'skilldesk.refresh', () => server.request(rescan, null));
};
