import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** A page built from `client/src/<page>/page/main.tsx`. It may load our bundle and nothing else. */
export class Panel<ToPage, FromPage> {
  private readonly panel: vscode.WebviewPanel;
  private readonly loaded: Promise<void>;
  private isDisposed = false;
  readonly onDidDispose: vscode.Event<void>;

  constructor(
    { extensionUri }: vscode.ExtensionContext,
    page: string,
    title: string,
    onMessage: (message: FromPage) => unknown,
  ) {
    const pages = vscode.Uri.joinPath(extensionUri, 'dist', 'pages');
    // Each panel beside the last would leave none wide enough to read.
    const isInPanel =
      vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const column = isInPanel ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
    this.panel = vscode.window.createWebviewPanel(`skilldesk.${page}`, title, column, {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [pages],
    });
    this.panel.iconPath = vscode.Uri.joinPath(extensionUri, 'client', 'media', 'icon.png');
    const { webview, onDidDispose } = this.panel;
    this.onDidDispose = onDidDispose;
    onDidDispose(() => (this.isDisposed = true));
    this.loaded = new Promise((resolve) => {
      webview.onDidReceiveMessage(async (envelope: { message: FromPage } | 'loaded' | 'mounted') => {
        if (envelope === 'loaded') await webview.postMessage({ translations: vscode.l10n.bundle ?? {} });
        else if (envelope === 'mounted') resolve();
        else await onMessage(envelope.message);
      });
    });
    const asset = (extension: string): string =>
      webview.asWebviewUri(vscode.Uri.joinPath(pages, `${page}.${extension}`)).toString();
    const nonce = randomUUID();
    webview.html = `<!doctype html>
<html lang="${vscode.env.language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<link rel="stylesheet" href="${asset('css')}">
<body><script nonce="${nonce}" src="${asset('js')}"></script></body>
</html>`;
  }

  /** Messages wait, in order, until the page is listening. */
  post(message: ToPage): void {
    void this.loaded.then(() => this.isDisposed || this.panel.webview.postMessage({ message }));
  }

  reveal(): void {
    this.panel.reveal();
  }

  dispose(): void {
    this.panel.dispose();
  }
}
