import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { URI } from 'vscode-uri';
import { spawnServer } from './server-process';

const FULL_CLIENT: object = {
  workspace: {
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] },
  },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    completion: { completionItem: { documentationFormat: ['markdown'] } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

/** Starts the built `skilldesk lsp` on a folder, as an editor would. */
export async function startServer(
  folder: string,
  initializationOptions = {},
  prepare = (connection) => void connection,
  clientCapabilities = FULL_CLIENT,
) {
  const { child, connection } = spawnServer();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  const uri = (file: string) => URI.file(`${folder}/${file}`).toString();
  const published = new Map();
  const versions = new Map();
  connection.onNotification(
    'textDocument/publishDiagnostics',
    (params) => void published.set(params.uri, params.diagnostics),
  );
  prepare(connection);
  connection.listen();
  const { capabilities } = await connection.sendRequest('initialize', {
    processId: process.pid,
    workspaceFolders: [{ uri: URI.file(folder).toString(), name: 'project' }],
    capabilities: clientCapabilities,
    initializationOptions,
  });
  await connection.sendNotification('initialized', {});

  return {
    connection,
    pid: child.pid,
    capabilities,
    uri,
    /** The latest published; wait for them with `expect.poll`. */
    diagnostics: (file: string) => published.get(uri(file)) ?? [],
    request: (message, params = null) => connection.sendRequest(message.method, { params }),
    /** Opens the file if need be, and replaces its unsaved text. */
    async type(file: string, text = fs.readFileSync(`${folder}/${file}`, 'utf8')) {
      const version = (versions.get(file) ?? 0) + 1;
      versions.set(file, version);
      const textDocument = { uri: uri(file), version };
      await (version === 1
        ? connection.sendNotification('textDocument/didOpen', {
            textDocument: { ...textDocument, languageId: 'markdown', text },
          })
        : connection.sendNotification('textDocument/didChange', {
            textDocument,
            contentChanges: [{ text }],
          }));
    },
    async close(file: string) {
      versions.delete(file);
      await connection.sendNotification('textDocument/didClose', { textDocument: { uri: uri(file) } });
    },
    changedOnDisk: (...files: string[]) =>
      connection.sendNotification('workspace/didChangeWatchedFiles', {
        changes: files.map((file) => ({ uri: uri(file), type: 2 })),
      }),
  };
}
