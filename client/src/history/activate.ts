import * as vscode from 'vscode';
import { readLastRun, type Comparison } from '../../../server/src/lsp/protocol';
import { registerCommand, type Services, type Feature } from '../feature';
import { saveAs } from '../save-file';
import { onRestore } from '../webview/panel';
import { chooseBaseline, chooseEngine, savedRunFilters } from './choose';
import { compare, showComparison } from './compare';

export const activateHistory: Feature = (services) => {
  registerCommand(services, 'skilldesk.compareWith', async () =>
    compare(services, { baseline: await chooseBaseline(services), withModel: await chooseEngine() }),
  );
  registerCommand(services, 'skilldesk.saveRun', () => saveRun(services));
  onRestore<Comparison>(services.context, 'history', (restored, comparison) =>
    comparison ? showComparison(services.context, comparison, restored) : restored.dispose(),
  );
};

async function saveRun({ server }: Services): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const text = folder && (await server.request(readLastRun, { folderUri: folder.toString() }));
  if (!text) throw new Error(vscode.l10n.t('There is no run to save yet. Run the tests first.'));
  await saveAs(server, 'skilldesk-run.json', savedRunFilters(), text);
}
