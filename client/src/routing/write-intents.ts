import * as vscode from 'vscode';
import { planTestIntents, writeTestIntents } from '../../../server/src/lsp/protocol';
import { showInfo, type Services } from '../feature';
import { ensureModel } from '../models/chosen';
import { withProgress } from '../progress';

/** Says what it will cost, and asks where to keep them. */
export async function writeIntents({ server }: Services): Promise<void> {
  if (!(await ensureModel())) return;
  const { queries, missing, requests } = await server.request(planTestIntents, null);
  const choice = await vscode.window.showInformationMessage(
    vscode.l10n.t(
      'Test queries without an intent: {0} of {1}. Requests to the model: {2}.',
      missing,
      queries,
      requests,
    ),
    {
      modal: true,
      detail: vscode.l10n.t(
        'Saved in skilldesk.intents.json and committed, they also serve CI, with no key.',
      ),
    },
    { title: vscode.l10n.t('Write and Save'), save: true },
    { title: vscode.l10n.t('Write to the Cache Only'), save: false },
  );
  if (!choice) return;
  const { written, file } = await withProgress(vscode.l10n.t('Writing intents…'), (token) =>
    server.request(writeTestIntents, { save: choice.save }, token),
  );
  showInfo(
    file === undefined
      ? vscode.l10n.t('Intents written: {0}.', written)
      : vscode.l10n.t(
          'Intents written: {0}. All are saved in {1}.',
          written,
          vscode.workspace.asRelativePath(file),
        ),
  );
}
