import pLimit from 'p-limit';
import * as vscode from 'vscode';
import {
  registryChanged,
  showCatalog,
  skillsEdited,
  type CatalogChoice,
  type ShownCatalog,
} from '../../../server/src/lsp/protocol';
import { messageOf } from '../errors';
import { registerCommand, type Services, type Feature } from '../feature';
import { showBesidePanel } from '../open';
import { Panel, singlePanel } from '../webview/panel';
import type { FromPage, ToPage } from './messages';

export const activateCatalog: Feature = (services) => {
  const show = singlePanel(
    services.context,
    'catalog',
    (restored, choice?: CatalogChoice) => new CatalogPanel(services, restored, choice),
  );
  registerCommand(services, 'skilldesk.showCatalog', () => void show());
};

class CatalogPanel {
  readonly panel: Panel<ToPage, FromPage>;
  private shown: ShownCatalog | null = null;
  private readonly requests = pLimit(1);

  constructor(
    private readonly services: Services,
    restored?: vscode.WebviewPanel,
    private choice: CatalogChoice = { nearUri: vscode.window.activeTextEditor?.document.uri.toString() },
  ) {
    const title = vscode.l10n.t('What the Agent Sees');
    this.panel = new Panel(services.context, 'catalog', title, (message) => this.receive(message), restored);
    this.panel.keep(choice);
    this.panel.own(
      ...[skillsEdited, registryChanged].map((event) => services.server.listen(event, () => this.refresh())),
    );
    void this.refresh();
  }

  private async receive(message: FromPage): Promise<void> {
    if ('open' in message) return void (await showBesidePanel(message.open));
    this.choice = { ...this.choice, ...message.choose };
    this.panel.keep(this.choice);
    await this.refresh();
  }

  /** One request at a time, so that fast typing costs one more, not one for each key. */
  private async refresh(): Promise<void> {
    if (this.requests.pendingCount === 0) await this.requests(async () => this.panel.post(await this.ask()));
  }

  private async ask(): Promise<ToPage> {
    try {
      // What the server chose at first stays chosen, whatever is edited afterwards.
      const choice = { host: this.shown?.host, folderUri: this.shown?.folderUri, ...this.choice };
      const isRunning = await this.services.server.startIfNeeded();
      this.shown = isRunning ? await this.services.server.request(showCatalog, choice) : null;
      return { catalog: this.shown };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }
}
