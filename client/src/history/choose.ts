import * as vscode from 'vscode';
import { listRevisions, type ComparisonRequest, type Revision } from '../../../server/src/lsp/protocol';
import type { Services } from '../feature';
import { answered, askForText, pick } from '../prompts';

type Baseline = ComparisonRequest['baseline'];

interface Choice<Value> extends vscode.QuickPickItem {
  readonly resolve: () => Value | Promise<Value>;
}

export async function chooseBaseline({ server }: Services): Promise<Baseline> {
  const revisions = await server.request(listRevisions, null);
  const savedRun = { label: vscode.l10n.t('A saved run…'), resolve: askForSavedRun };
  const choices: Choice<Baseline>[] =
    revisions.length === 0
      ? [{ ...savedRun, description: vscode.l10n.t('No git commit was found to compare with') }]
      : [
          choiceOf({ ref: 'HEAD', subject: vscode.l10n.t('The last commit') }),
          savedRun,
          ...refChoices(revisions),
        ];
  const placeHolder = vscode.l10n.t('Run the current cases and compare the results with…');
  return (await pick(choices, { placeHolder, matchOnDescription: true })).resolve();
}

export function refChoices(revisions: readonly Revision[]): Choice<{ ref: string }>[] {
  return [
    { label: vscode.l10n.t('Another git ref…'), resolve: askForRef, alwaysShow: true },
    ...revisions.map(choiceOf),
  ];
}

/** True for the model. */
export async function chooseEngine(): Promise<boolean> {
  const offline = { label: vscode.l10n.t('Offline'), description: vscode.l10n.t('An estimate, at no cost') };
  const model = { label: vscode.l10n.t('With the model') };
  const placeHolder = vscode.l10n.t('How should requests be routed?');
  return (await pick([offline, model], { placeHolder })) === model;
}

export function savedRunFilters(): Record<string, string[]> {
  return { [vscode.l10n.t('Saved run')]: ['json'] };
}

function choiceOf({ ref, subject }: Revision): Choice<{ ref: string }> {
  return { label: ref, description: subject, resolve: () => ({ ref }) };
}

async function askForRef(): Promise<{ ref: string }> {
  const ref = await askForText({ prompt: vscode.l10n.t('A branch, a tag or a commit') });
  if (!ref) throw new vscode.CancellationError();
  return { ref };
}

async function askForSavedRun(): Promise<Baseline> {
  const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  const [file] = await answered(vscode.window.showOpenDialog({ defaultUri, filters: savedRunFilters() }));
  return { savedRunUri: String(file) };
}
