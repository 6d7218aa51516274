import * as vscode from 'vscode';
import {
  keepTests,
  proposeTests,
  type DraftedCase,
  type SkillSummary,
} from '../../../server/src/lsp/protocol';
import { applyAndSave } from '../apply-edit';
import type { Services } from '../feature';
import { withProgress } from '../progress';

interface Choice extends vscode.QuickPickItem {
  readonly drafted?: DraftedCase;
}

/** Nothing is ticked at first: a label that no one has read is not worth keeping. */
export async function draftTests({ server }: Services, { uri, name }: SkillSummary): Promise<void> {
  const drafted = await withProgress(vscode.l10n.t('Drafting tests for {0}', name), (token) =>
    server.request(proposeTests, { uri }, token),
  );
  if (drafted.length === 0)
    throw new Error(vscode.l10n.t('The model proposed only queries that are tests already. Try again.'));
  const section = (label: string, shouldTrigger: boolean): Choice[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...drafted.filter((one) => one.shouldTrigger === shouldTrigger).map((one) => choiceOf(one, name)),
  ];
  const ticked = await vscode.window.showQuickPick(
    [...section(vscode.l10n.t('Should reach it'), true), ...section(vscode.l10n.t('Near misses'), false)],
    {
      title: vscode.l10n.t('Model-written tests for {0}', name),
      placeHolder: vscode.l10n.t('Tick the ones to keep'),
      canPickMany: true,
      ignoreFocusOut: true,
    },
  );
  const cases = ticked?.flatMap((choice) => choice.drafted ?? []) ?? [];
  if (cases.length === 0) return;
  const [file] = await applyAndSave(server, () => server.request(keepTests, { uri, cases }));
  if (file) await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.One });
}

function choiceOf(drafted: DraftedCase, name: string): Choice {
  const { query, shouldTrigger, rival } = drafted;
  const target = rival ?? vscode.l10n.t('anything but {0}', name);
  return { label: query, detail: shouldTrigger ? undefined : `→ ${target}`, drafted };
}
