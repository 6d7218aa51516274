import * as vscode from 'vscode';
import { writeFile } from '../../server/src/lsp/protocol';
import type { Server } from './server';

/** Asks where to save the text, suggesting this name in the first workspace folder. */
export async function saveAs(
  server: Server,
  name: string,
  filters: Record<string, string[]>,
  text: string,
): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const target = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, name),
    filters,
  });
  if (!target) return;
  // The editor's own write empties the file first, so it is used only for a file that the server cannot reach.
  if (target.scheme === 'file') await server.request(writeFile, { uri: target.toString(), text });
  else await vscode.workspace.fs.writeFile(target, Buffer.from(text));
}
