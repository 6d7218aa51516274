import * as vscode from 'vscode';

const SCRIPT = /\.(py|[cm]?js|sh)$/;

/** Everything else is read as it is typed, but an interpreter sees only the disk. */
export async function saveScripts(): Promise<void> {
  if (vscode.workspace.getConfiguration('testing').get('saveBeforeTest') === false) return;
  const unsaved = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && SCRIPT.test(uri.path),
  );
  for (const document of unsaved) await document.save();
}
