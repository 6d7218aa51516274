import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import { listRevisions } from '../../../server/src/lsp/protocol';
import { type Services } from '../feature';
import { refChoices } from '../history/choose';
import { chosenModelName, requireModel } from '../models/chosen';
import { answered, confirm, pick } from '../prompts';

const CONSENT = 'usage.mayReadLogs';

export function hasConsent({ context }: Services): boolean {
  return context.globalState.get(CONSENT) === true;
}

/** Asks until the answer has once been yes. A no cancels the command. */
export async function requireConsent(services: Services): Promise<void> {
  if (hasConsent(services)) return;
  const detail = vscode.l10n.t(
    'The logs of Claude Code, Codex and Gemini CLI hold what you typed. Skilldesk reads them only when you open this view, masks likely secrets, and keeps the requests in its cache folder. Nothing leaves this machine unless you ask a model.',
  );
  const question = vscode.l10n.t("Read your agents' logs?");
  await confirm(question, detail, { title: vscode.l10n.t('Read the Logs') });
  await services.context.globalState.update(CONSENT, true);
}

export async function confirmSending(requests: number): Promise<void> {
  await requireModel();
  const question = vscode.l10n.t('Send logged requests to {0}?', chosenModelName() ?? '');
  const detail = vscode.l10n.t(
    'This sends {0}. Likely secrets are masked; the rest is sent as it was typed.',
    plural.requests(requests),
  );
  await confirm(question, detail, { title: vscode.l10n.t('Send') });
}

export async function chooseLogs(): Promise<string[]> {
  const title = vscode.l10n.t('Read a Log or Trace…');
  const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  const files = await answered(vscode.window.showOpenDialog({ title, defaultUri, canSelectMany: true }));
  return files.map((file) => file.toString());
}

/** Undefined for what the lens counts from. */
export async function chooseRef({ server }: Services): Promise<string | undefined> {
  const revisions = await server.request(listRevisions, null);
  const unedited = { label: vscode.l10n.t('The skills before your edits'), resolve: () => undefined };
  const placeHolder = vscode.l10n.t('Replay the requests against…');
  const choice = await pick([unedited, ...refChoices(revisions)], { placeHolder, matchOnDescription: true });
  return (await choice.resolve())?.ref;
}
