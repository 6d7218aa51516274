import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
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
      'Intents are missing for {0} of {1}. Writing them takes {2} to the model.',
      missing,
      plural.queries(queries),
      plural.requests(requests),
    ),
    {
      modal: true,
      detail: vscode.l10n.t(
        'Save them in skilldesk.intents.json and commit it, and CI can use them without an API key.',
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
      ? vscode.l10n.t('Wrote {0}.', plural.intents(written))
      : vscode.l10n.t(
          'Wrote {0}. All intents are saved in {1}.',
          plural.intents(written),
          vscode.workspace.asRelativePath(file),
        ),
  );
}
