import * as vscode from 'vscode';
import { BUILT_IN_KEYS } from '../editing/built-ins';
import { builtInDiagnostics, documentAt, startOnOneLine } from './built-in';

const OFFERED = 'handoverOffered';
const KEYS_VS_CODE_ACCEPTS = [...BUILT_IN_KEYS, 'context'];

/** Once ever, when VS Code flags a key that is fine, offers to turn its checker off for `SKILL.md`. */
export async function offerHandover(
  state: vscode.Memento,
  uri: vscode.Uri,
  ours: readonly vscode.Diagnostic[],
): Promise<void> {
  const key = state.get(OFFERED) ? undefined : wronglyFlaggedKey(uri, ours);
  if (!key) return;
  await state.update(OFFERED, true);
  const accept = vscode.l10n.t('Use Only Skilldesk');
  const message = vscode.l10n.t(
    'VS Code\'s own checker flags "{0}", which is a valid key. To have only Skilldesk check SKILL.md, open it as Markdown (this sets "files.associations").',
    key,
  );
  const answer = await vscode.window.showInformationMessage(message, accept, vscode.l10n.t('Keep Both'));
  if (answer === accept) await handOver();
}

/** VS Code's checker has no switch, but it leaves Markdown alone. */
export async function handOver(): Promise<void> {
  const files = vscode.workspace.getConfiguration('files');
  const associations = { ...files.inspect<object>('associations')?.globalValue, 'SKILL.md': 'markdown' };
  await files.update('associations', associations, vscode.ConfigurationTarget.Global);
}

function wronglyFlaggedKey(uri: vscode.Uri, ours: readonly vscode.Diagnostic[]): string | undefined {
  return builtInDiagnostics(uri)
    .filter((theirs) => !ours.some((finding) => startOnOneLine(finding, theirs)))
    .map(
      ({ range }) =>
        range.start.character === 0 && /^([\w-]+):/.exec(documentAt(uri)?.getText(range) ?? '')?.[1],
    )
    .find((key): key is string => typeof key === 'string' && !KEYS_VS_CODE_ACCEPTS.includes(key));
}
