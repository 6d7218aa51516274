import * as vscode from 'vscode';
import { writeFile } from '../../server/src/lsp/protocol';
import type { Server } from './server';

/** The editor's own write empties the file first, so it is used only for a file that the server cannot reach. */
export async function saveFile(server: Server, target: vscode.Uri, text: string): Promise<void> {
  if (target.scheme === 'file') await server.request(writeFile, { uri: target.toString(), text });
  else await vscode.workspace.fs.writeFile(target, Buffer.from(text));
}
