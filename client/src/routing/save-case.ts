import * as vscode from 'vscode';
import { addRoutingCase, type RoutingCase } from '../../../server/src/lsp/protocol';
import type { Desk } from '../feature';

/** Gives the test file. It is saved unless the author has unsaved changes of their own in it. */
export async function saveCase({ server }: Desk, routingCase: RoutingCase): Promise<vscode.Uri> {
  const edit = await server.toEditor.asWorkspaceEdit(await server.request(addRoutingCase, routingCase));
  const [uri] = edit.entries()[0] ?? [];
  const wasDirty = vscode.workspace.textDocuments.some(
    (document) => document.isDirty && document.uri.toString() === uri?.toString(),
  );
  if (!uri || !(await vscode.workspace.applyEdit(edit)))
    throw new Error(vscode.l10n.t('The test file could not be changed, so no case was added. Try again.'));
  if (!wasDirty) await (await vscode.workspace.openTextDocument(uri)).save();
  return uri;
}
