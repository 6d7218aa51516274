import * as vscode from 'vscode';
import { REMOVE_BOM_COMMAND } from '../../../server/src/lsp/protocol';
import { registerCommand, type Feature } from '../feature';
import { documentAt } from './built-in';
import { DuplicateFilter } from './duplicates';
import { handOver, offerHandover } from './handover';

/** Wait for both checkers: a key that we have not flagged yet may still be invalid. */
const SETTLE_MS = 3000;

export const activateDiagnostics: Feature = (services) => {
  const { context, server } = services;
  registerCommand(services, 'skilldesk.handOver', handOver);
  const filter = new DuplicateFilter();
  server.middleware.handleDiagnostics = (uri, diagnostics, show) => filter.receive(uri, diagnostics, show);
  server.middleware.executeCommand = async (command, args, next): Promise<unknown> => {
    // The server replaces the saved file, which unsaved changes would then conflict with.
    if (command === REMOVE_BOM_COMMAND) await documentAt(vscode.Uri.parse(String(args[0])))?.save();
    return next(command, args);
  };
  let settling: NodeJS.Timeout | undefined;
  const considerHandover = (): void => {
    const uri = vscode.window.activeTextEditor?.document.uri;
    if (uri && server.state === 'running')
      void offerHandover(context.globalState, uri, filter.findingsIn(uri));
  };
  context.subscriptions.push(
    // A new server knows nothing of what the last one published.
    server.onDidChangeState(() => server.state === 'starting' && filter.clear()),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris.filter(({ path }) => path.endsWith('/SKILL.md'))) {
        filter.review(uri);
        clearTimeout(settling);
        settling = setTimeout(considerHandover, SETTLE_MS);
      }
    }),
    { dispose: () => clearTimeout(settling) },
  );
};
