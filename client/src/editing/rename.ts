import * as vscode from 'vscode';
import type { RenameQuestion } from '../../../server/src/lsp/protocol';
import { showError } from '../prompts';

/** Asks in a list, because the editor's rename preview needs an order of changes that it cannot undo. */
export async function askAboutRename({ uris, mentions }: RenameQuestion): Promise<number[] | null> {
  const unseen = await unseenByServer(uris);
  if (unseen) {
    showError(
      vscode.l10n.t(
        '{0} has unsaved changes, so nothing was renamed. Save it, and try again.',
        vscode.workspace.asRelativePath(unseen.uri),
      ),
    );
    return null;
  }
  if (mentions.length === 0) return [];
  const items = mentions.map(({ uri, line, text }, index) => ({
    label: `${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}:${line + 1}`,
    // Unescaped, a script's $(date) would be drawn as an icon.
    detail: text.replace(/\$\([\w-]+\)/g, '\\$&'),
    index,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: vscode.l10n.t('Other mentions'),
    placeHolder: vscode.l10n.t('Tick those that mean the skill, then press Enter to rename it'),
    canPickMany: true,
    matchOnDetail: true,
  });
  return picked?.map(({ index }) => index) ?? null;
}

/** The server reads other kinds of file from the disk, so its positions do not fit their unsaved text. */
async function unseenByServer(uris: readonly string[]): Promise<vscode.TextDocument | undefined> {
  const { documentSelector } = await import('../language-client');
  const edited = new Set(uris.map((uri) => vscode.Uri.parse(uri).toString()));
  return vscode.workspace.textDocuments.find(
    (each) =>
      each.isDirty && edited.has(each.uri.toString()) && !vscode.languages.match(documentSelector, each),
  );
}
