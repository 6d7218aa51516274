import * as vscode from 'vscode';
import { readTrace } from '../../../server/src/lsp/protocol';
import { registerCommand, type Services } from '../feature';
import type { Results } from './results';

export const SHOW_TRACE = 'skilldesk.showTrace';
export const SHOW_DIFF = 'skilldesk.showTestDiff';
const SCHEME = 'skilldesk-result';

type Part = 'trace' | 'expected' | 'actual';

/** A case's trace and its diff, as read-only documents that follow its latest result. */
export function registerDocuments(services: Services, results: Results): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provideTextDocumentContent = (uri: vscode.Uri): string | Promise<string> => {
    const [part, key] = JSON.parse(uri.query) as [Part, string];
    if (part === 'trace') return services.server.request(readTrace, { key });
    return results.reportOf(key)?.diff?.[part] ?? '';
  };
  services.context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
    results.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
    }),
  );
  registerCommand(services, SHOW_TRACE, (key: string) => vscode.window.showTextDocument(uriOf('trace', key)));
  registerCommand(services, SHOW_DIFF, (key: string) =>
    vscode.commands.executeCommand(
      'vscode.diff',
      uriOf('expected', key),
      uriOf('actual', key),
      vscode.l10n.t('Expected ↔ Actual'),
    ),
  );
}

function uriOf(part: Part, key: string): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${part}.txt`, query: JSON.stringify([part, key]) });
}
