import * as vscode from 'vscode';

/** What VS Code's own checker reports. It runs on open files of language `skill`, and names no source. */
export function builtInDiagnostics(uri: vscode.Uri): vscode.Diagnostic[] {
  const isChecked = documentAt(uri)?.languageId === 'skill';
  return isChecked ? vscode.languages.getDiagnostics(uri).filter((diagnostic) => !diagnostic.source) : [];
}

export function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

export function startOnOneLine({ range: a }: vscode.Diagnostic, { range: b }: vscode.Diagnostic): boolean {
  return a.start.line === b.start.line;
}
