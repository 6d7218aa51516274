import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import { planTestIntents, writeTestIntents } from '../../../server/src/lsp/protocol';
import { type Services } from '../feature';
import { requireModel } from '../models/chosen';
import { confirm, showInfo, withProgress } from '../prompts';

/** Says what it will cost, and asks where to keep them. */
export async function writeIntents({ server }: Services): Promise<void> {
  await requireModel();
  const { queries, missing, requests } = await server.request(planTestIntents, null);
  const { save } = await confirm(
    vscode.l10n.t(
      'Intents are missing for {0} of {1}. Writing them takes {2} to the model.',
      missing,
      plural.queries(queries),
      plural.requests(requests),
    ),
    vscode.l10n.t(
      'Save them in skilldesk.intents.json and commit it, and CI can use them without an API key.',
    ),
    { title: vscode.l10n.t('Write and Save'), save: true },
    { title: vscode.l10n.t('Write to the Cache Only'), save: false },
  );
  const { written, file } = await withProgress(vscode.l10n.t('Writing intents…'), (token) =>
    server.request(writeTestIntents, { save }, token),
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
