import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** A page built from `client/src/<page>/page/main.tsx`. It may load our bundle and nothing else. */
export class Panel<ToPage, FromPage> {
  private readonly panel: vscode.WebviewPanel;
  private readonly loaded: Promise<void>;
  private isDisposed = false;
  private latest: ToPage | undefined;
  readonly onDidDispose: vscode.Event<void>;

  /** `restored` is the tab that outlasted a reload of the window. */
  constructor(
    { extensionUri }: vscode.ExtensionContext,
    page: string,
    title: string,
    onMessage: (message: FromPage) => unknown,
    restored?: vscode.WebviewPanel,
  ) {
    const pages = vscode.Uri.joinPath(extensionUri, 'dist', 'pages');
    // Each panel beside the last would leave none wide enough to read.
    const isInPanel =
      vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const column = isInPanel ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
    this.panel =
      restored ??
      vscode.window.createWebviewPanel(viewTypeOf(page), title, column, {
        enableFindWidget: true,
        retainContextWhenHidden: true,
      });
    // Set each time, as an upgrade moves the extension's folder.
    this.panel.webview.options = { enableScripts: true, localResourceRoots: [pages] };
    this.panel.iconPath = vscode.Uri.joinPath(extensionUri, 'client', 'media', 'icon.png');
    const { webview, onDidDispose } = this.panel;
    this.onDidDispose = onDidDispose;
    onDidDispose(() => (this.isDisposed = true));
    let isMounted = false;
    this.loaded = new Promise((resolve) => {
      webview.onDidReceiveMessage(async (envelope: { message: FromPage } | 'loaded' | 'mounted') => {
        if (envelope === 'loaded') await webview.postMessage({ translations: vscode.l10n.bundle ?? {} });
        else if (envelope !== 'mounted') await onMessage(envelope.message);
        // A page that is moved to another window starts empty.
        else if (isMounted) await webview.postMessage({ message: this.latest });
        else {
          isMounted = true;
          resolve();
        }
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
    this.latest = message;
    this.send({ message });
  }

  /** Plain data, which `onRestore` gives back after a reload. */
  keep(state: unknown): void {
    this.send({ state });
  }

  /** They are disposed of when the panel closes. */
  own(...disposables: vscode.Disposable[]): void {
    this.onDidDispose(() => void vscode.Disposable.from(...disposables).dispose());
  }

  reveal(): void {
    this.panel.reveal();
  }

  dispose(): void {
    this.panel.dispose();
  }

  private send(envelope: object): void {
    void this.loaded.then(() => this.isDisposed || this.panel.webview.postMessage(envelope));
  }
}

/** Revives a page's tabs after a reload. The page needs an `onWebviewPanel` activation event too. */
export function onRestore<State>(
  context: vscode.ExtensionContext,
  page: string,
  restore: (restored: vscode.WebviewPanel, state: State | undefined) => unknown,
): void {
  const serializer: vscode.WebviewPanelSerializer<State | undefined> = {
    deserializeWebviewPanel: async (restored, state) => void (await restore(restored, state)),
  };
  context.subscriptions.push(vscode.window.registerWebviewPanelSerializer(viewTypeOf(page), serializer));
}

/** For a page that is open at most once. The result shows it, and opens it first if need be. */
export function singlePanel<
  Owner extends { panel: Pick<Panel<never, never>, 'reveal' | 'onDidDispose'> },
  State,
>(
  context: vscode.ExtensionContext,
  page: string,
  create: (restored?: vscode.WebviewPanel, state?: State) => Owner,
): () => Owner {
  let current: Owner | undefined;
  const track = (owner: Owner): Owner => {
    owner.panel.onDidDispose(() => (current = undefined));
    return (current = owner);
  };
  // A hidden tab is revived only when it is shown, by when another may have been opened.
  onRestore<State>(context, page, (restored, state) =>
    current ? restored.dispose() : track(create(restored, state)),
  );
  return () => {
    current?.panel.reveal();
    return current ?? track(create());
  };
}

function viewTypeOf(page: string): string {
  return `skilldesk.${page}`;
}
