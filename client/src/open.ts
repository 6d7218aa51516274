import * as vscode from 'vscode';

/** Lines count from 0. */
export function lineStart(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}

export function showLine(uri: string, line: number): Thenable<unknown> {
  const options = { selection: lineStart(line), viewColumn: vscode.ViewColumn.One };
  return vscode.window.showTextDocument(vscode.Uri.parse(uri), options);
}

/** For a file that was clicked in a panel, which it must not cover. */
export function showBesidePanel(uri: string, line?: number): Thenable<unknown> {
  const { One, Two } = vscode.ViewColumn;
  return vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    viewColumn: vscode.window.tabGroups.activeTabGroup.viewColumn === One ? Two : One,
    selection: line === undefined ? undefined : lineStart(line),
  });
}

/** For a row of a tree. */
export function openCommand(uri: string, line?: number): vscode.Command {
  const options = line === undefined ? [] : [{ selection: lineStart(line) }];
  return {
    command: 'vscode.open',
    title: vscode.l10n.t('Open'),
    arguments: [vscode.Uri.parse(uri), ...options],
  };
}
