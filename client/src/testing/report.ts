import * as vscode from 'vscode';
import { readReport, readReportPage } from '../../../server/src/lsp/protocol';
import { messageOf } from '../errors';
import { registerCommand, type Services } from '../feature';
import { showBesidePanel } from '../open';
import { saveAs } from '../save-file';
import { Panel, singlePanel } from '../webview/panel';
import type { FromPage, ToPage } from './page/messages';
import type { Results } from './results';

const SAVE_REPORT = 'skilldesk.saveReport';

/** The panel that shows every case's latest result. */
export function registerReport(services: Services, results: Results): void {
  const { context, server, log } = services;
  let panel: Panel<ToPage, FromPage> | undefined;
  const update = async (): Promise<void> => {
    if (!panel) return;
    const report = await server.request(readReport, null);
    panel?.post({ report });
  };
  const refresh = (): void => void update().catch((error) => log.error(messageOf(error)));
  context.subscriptions.push(results.onDidChange(() => results.isSettled && refresh()));
  const show = singlePanel(context, 'testing', (restored) => {
    panel = new Panel(context, 'testing', vscode.l10n.t('Test Report'), receive, restored);
    panel.onDidDispose(() => (panel = undefined));
    if (restored) refresh();
    return { panel };
  });

  registerCommand(services, SAVE_REPORT, async () =>
    saveAs(server, 'skilldesk-report.html', { HTML: ['html'] }, await server.request(readReportPage, null)),
  );
  registerCommand(services, 'skilldesk.showReport', () => {
    show();
    return update();
  });
}

function receive(message: FromPage): Thenable<unknown> {
  if (message.kind === 'open') return showBesidePanel(vscode.Uri.file(message.file).toString(), message.line);
  return vscode.commands.executeCommand(message.kind === 'run' ? 'skilldesk.runAllTests' : SAVE_REPORT);
}
