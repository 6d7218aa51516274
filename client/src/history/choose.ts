import * as vscode from 'vscode';
import { listRevisions, type ComparisonRequest } from '../../../server/src/lsp/protocol';
import type { Services } from '../feature';

type Baseline = ComparisonRequest['baseline'];

// A webview takes the focus back a moment after each prompt closes, which would dismiss the next.
const ignoreFocusOut = true;

interface Choice extends vscode.QuickPickItem {
  readonly resolve: () => Baseline | Promise<Baseline | undefined>;
}

export async function chooseBaseline({ server }: Services): Promise<Baseline | undefined> {
  const revisions = await server.request(listRevisions, null);
  const at = (ref: string, description: string): Choice => ({
    label: ref,
    description,
    resolve: () => ({ ref }),
  });
  const savedRun = { label: vscode.l10n.t('A saved run…'), resolve: askForSavedRun };
  const choices: Choice[] =
    revisions.length === 0
      ? [{ ...savedRun, description: vscode.l10n.t('No git commit was found to compare with') }]
      : [
          at('HEAD', vscode.l10n.t('The last commit')),
          savedRun,
          { label: vscode.l10n.t('Another git ref…'), resolve: askForRef, alwaysShow: true },
          ...revisions.map(({ ref, subject }) => at(ref, subject)),
        ];
  const placeHolder = vscode.l10n.t('Run the current cases and compare the results with…');
  return (
    await vscode.window.showQuickPick(choices, { placeHolder, matchOnDescription: true, ignoreFocusOut })
  )?.resolve();
}

/** True for the model. */
export async function chooseEngine(): Promise<boolean | undefined> {
  const choices = [
    {
      label: vscode.l10n.t('Offline'),
      description: vscode.l10n.t('An estimate, at no cost'),
      withModel: false,
    },
    { label: vscode.l10n.t('With the model'), withModel: true },
  ];
  const placeHolder = vscode.l10n.t('How should requests be routed?');
  return (await vscode.window.showQuickPick(choices, { placeHolder, ignoreFocusOut }))?.withModel;
}

export function savedRunFilters(): Record<string, string[]> {
  return { [vscode.l10n.t('Saved run')]: ['json'] };
}

export async function askForRef(): Promise<{ ref: string } | undefined> {
  const typed = await vscode.window.showInputBox({
    prompt: vscode.l10n.t('A branch, a tag or a commit'),
    ignoreFocusOut,
  });
  const ref = typed?.trim();
  return ref ? { ref } : undefined;
}

async function askForSavedRun(): Promise<Baseline | undefined> {
  const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  const [file] = (await vscode.window.showOpenDialog({ defaultUri, filters: savedRunFilters() })) ?? [];
  return file && { savedRunUri: file.toString() };
}
