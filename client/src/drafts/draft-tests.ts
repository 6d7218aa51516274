import * as vscode from 'vscode';
import { keepTests, proposeTests, type SkillSummary } from '../../../server/src/lsp/protocol';
import { applyAndSave } from '../apply-edit';
import { messageOf } from '../errors';
import { type Services } from '../feature';
import { withProgress } from '../prompts';
import { Panel } from '../webview/panel';
import type { Drafts, FromPage } from './messages';

export async function draftTests(services: Services, { uri, name }: SkillSummary): Promise<void> {
  const cases = await withProgress(vscode.l10n.t('Drafting tests for {0}', name), (token) =>
    services.server.request(proposeTests, { uri }, token),
  );
  if (cases.length === 0)
    throw new Error(vscode.l10n.t('The model proposed only queries that are tests already. Try again.'));
  await reviewDrafts(services, { uri, name, cases });
}

/** Settles when the panel closes. It is a page because a quick pick cuts each draft to one line. */
export function reviewDrafts(
  { context, server }: Services,
  drafts: Drafts,
  restored?: vscode.WebviewPanel,
): Promise<void> {
  const keep = async ({ kept }: FromPage): Promise<void> => {
    const cases = drafts.cases.filter((_, position) => kept.includes(position));
    if (cases.length === 0) return panel.dispose();
    const [file] = await applyAndSave(server, () => server.request(keepTests, { uri: drafts.uri, cases }));
    panel.dispose();
    if (file) await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.One });
  };
  const panel: Panel<Drafts, FromPage> = new Panel(
    context,
    'drafts',
    vscode.l10n.t('Model-written tests for {0}', drafts.name),
    (message) => keep(message).catch((error: unknown) => panel.post({ ...drafts, error: messageOf(error) })),
    restored,
  );
  panel.post(drafts);
  panel.keep(drafts);
  return new Promise((resolve) => panel.onDidDispose(resolve));
}
