import * as vscode from 'vscode';
import type { WorkspaceEdit } from 'vscode-languageclient';
import type { Server } from './server';

/** Gives the files that the edit touched. Each is saved unless the author had unsaved changes in it. */
export async function applyAndSave(server: Server, sent: WorkspaceEdit): Promise<vscode.Uri[]> {
  const edit = await server.toEditorEdit(sent);
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty);
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new Error(
      vscode.l10n.t('The edit could not be applied. Check that the files are writable, and try again.'),
    );
  const uris = edit.entries().map(([uri]) => uri);
  for (const uri of uris) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (!unsaved.includes(document)) await document.save();
  }
  return uris;
}
