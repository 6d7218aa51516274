import * as vscode from 'vscode';

const SCRIPT = /\.(py|[cm]?js|sh)$/;

/** Everything else is read as it is typed, but an interpreter sees only the disk. */
export function scriptsToSave(): vscode.TextDocument[] {
  if (vscode.workspace.getConfiguration('testing').get('saveBeforeTest') === false) return [];
  return vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && SCRIPT.test(uri.path),
  );
}

export async function saveScripts(): Promise<void> {
  for (const document of scriptsToSave()) await document.save();
}
