import * as vscode from 'vscode';
import { readLastRun } from '../../../server/src/lsp/protocol';
import { registerCommand, type Desk, type Feature } from '../feature';
import { saveFile } from '../save-file';
import { chooseBaseline, chooseEngine, savedRunFilters } from './choose';
import { compare } from './compare';

export const activateHistory: Feature = (desk) => {
  registerCommand(desk, 'skilldesk.compareWith', async () => {
    const baseline = await chooseBaseline(desk);
    const withModel = baseline && (await chooseEngine());
    if (baseline && withModel !== undefined) await compare(desk, { baseline, withModel });
  });
  registerCommand(desk, 'skilldesk.saveRun', () => saveRun(desk));
};

async function saveRun({ server }: Desk): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const text = folder && (await server.request(readLastRun, { folderUri: folder.toString() }));
  if (!text) throw new Error(vscode.l10n.t('There is no run to save yet. Run the tests first.'));
  const target = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder, 'skilldesk-run.json'),
    filters: savedRunFilters(),
  });
  if (target) await saveFile(server, target, text);
}
