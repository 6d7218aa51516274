import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

/** A rename with a preview edits files and then moves their folder. */
export function guardRenames(middleware: Middleware): vscode.Disposable {
  let edited = new Set<string>();
  const unsavedAmongEdited = (): vscode.TextDocument[] =>
    vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && edited.has(uri.toString()));

  middleware.provideRenameEdits = async (document, position, newName, token, next) => {
    const edit = await next(document, position, newName, token);
    edited = new Set(edit?.entries().map(([uri]) => uri.toString()));
    // The server read these from the disk, so its positions do not fit their unsaved text.
    const { documentSelector } = await import('../language-client');
    // By name, as an edit may give a file the path that it has after the move.
    const names = new Set([...edited].map((uri) => posix.basename(uri)));
    const unseen = vscode.workspace.textDocuments.find(
      (each) =>
        each.isDirty &&
        names.has(posix.basename(each.uri.toString())) &&
        !vscode.languages.match(documentSelector, each),
    );
    if (!unseen) return edit;
    throw new Error(
      vscode.l10n.t(
        '{0} has unsaved changes, so nothing was renamed. Save it, and try again.',
        vscode.workspace.asRelativePath(unseen.uri),
      ),
    );
  };

  // The editor saves a refactoring's files by their old paths, and so misses those that moved.
  return vscode.workspace.onWillRenameFiles((event) => {
    const moving = unsavedAmongEdited().filter(({ uri }) =>
      event.files.some(({ oldUri }) => `${uri.path}/`.startsWith(`${oldUri.path}/`)),
    );
    edited.clear();
    if (vscode.workspace.getConfiguration('files').get('refactoring.autoSave'))
      event.waitUntil(Promise.all(moving.map((document) => document.save())));
  });
}
