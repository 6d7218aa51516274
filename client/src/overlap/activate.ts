import * as vscode from 'vscode';
import { registerCommand, type Feature } from '../feature';

export const activateOverlap: Feature = (services) => {
  registerCommand(services, 'skilldesk.openSideBySide', openSideBySide);
  registerCommand(services, 'skilldesk.selectBlank', selectBlank);
};

async function openSideBySide(first: vscode.Uri | string, second: vscode.Uri | string): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.parse(first.toString()), { preview: false });
  await vscode.window.showTextDocument(vscode.Uri.parse(second.toString()), {
    viewColumn: vscode.ViewColumn.Beside,
    preserveFocus: true,
  });
}

/** Selects the gap in a boundary sentence, so that typing fills it. */
async function selectBlank(uri: string, blank: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  const start = document.getText().indexOf(` ${blank}`) + 1;
  if (start === 0) return;
  const selection = new vscode.Range(document.positionAt(start), document.positionAt(start + blank.length));
  await vscode.window.showTextDocument(document, { selection });
}
