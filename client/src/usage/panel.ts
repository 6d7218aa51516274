import pLimit from 'p-limit';
import * as vscode from 'vscode';
import * as protocol from '../../../server/src/lsp/protocol';
import { addTests } from '../apply-edit';
import { messageOf, noticeOf } from '../errors';
import { type Services } from '../feature';
import { showBesidePanel } from '../open';
import { withProgress } from '../prompts';
import { Panel } from '../webview/panel';
import type { FromPage, PageState } from './messages';
import { chooseLogs, chooseRef, confirmSending, hasConsent, requireConsent } from './prompts';

export class UsagePanel {
  readonly panel: Panel<PageState, FromPage>;
  private state: PageState;
  private ref: string | undefined;
  private readonly reads = pLimit(1);
  private readonly refreshes = pLimit(1);

  constructor(
    private readonly services: Services,
    restored?: vscode.WebviewPanel,
    choice: protocol.UsageChoice = { all: false },
  ) {
    const title = vscode.l10n.t('Usage');
    this.panel = new Panel(services.context, 'usage', title, (message) => this.handle(message), restored);
    this.state = { choice, isReading: false, saves: 0 };
    this.show({});
    const listener = services.server.listen(protocol.registryChanged, () => {
      // One that is waiting will see this change too.
      if (this.state.view && this.refreshes.pendingCount === 0)
        this.refresh().catch((error) => this.fail(error));
    });
    this.panel.own(listener);
    if (restored && (choice.logUris || hasConsent(services))) void this.handle({ kind: 'read' });
  }

  /** A failure is shown on the page. */
  async handle(message: FromPage): Promise<void> {
    this.show({ notice: undefined });
    await this.act(message).catch((error: unknown) => this.fail(error));
  }

  private async act(message: FromPage): Promise<unknown> {
    switch (message.kind) {
      case 'read':
        return this.read(message.choice ?? this.state.choice);
      case 'chooseLogs':
        return this.read({ ...this.state.choice, logUris: await chooseLogs() });
      case 'chooseRef':
        this.ref = await chooseRef(this.services);
        return this.refresh();
      case 'askModel':
        return this.askModel();
      case 'open':
        return this.open(message.name);
      case 'draft':
        return vscode.commands.executeCommand('skilldesk.draftSkill', ...message.queries);
      case 'save':
        return this.save(message.ticked);
    }
  }

  private read(choice: protocol.UsageChoice): Promise<void> {
    return this.reads(async () => {
      // Choosing a file is consent to read it.
      if (!choice.logUris) await requireConsent(this.services);
      const before = this.state.choice;
      this.show({ choice, isReading: true });
      try {
        await this.services.server.request(protocol.readUsage, choice);
      } catch (error) {
        this.show({ choice: before, isReading: false });
        throw error;
      }
      this.panel.keep(choice);
      await this.refresh().finally(() => this.show({ isReading: false, asked: undefined }));
    });
  }

  /** Follows the skills, and opens no log. */
  private refresh(): Promise<void> {
    const { server } = this.services;
    return this.refreshes(async () => {
      const view = (await server.request(protocol.showUsage, null)) ?? undefined;
      const replay = await (view &&
        server
          .request(protocol.replayUsage, { ref: this.ref })
          .catch((error) => ({ error: messageOf(error) })));
      this.show({ view, replay });
    });
  }

  private async askModel(): Promise<void> {
    const { view, choice } = this.state;
    if (!view) return;
    await confirmSending(view.forModel);
    const agreement = await withProgress(vscode.l10n.t('Routing the logged requests'), (token) =>
      this.services.server.request(protocol.askModelAboutUsage, null, token),
    );
    if (choice === this.state.choice) this.show({ asked: { ...agreement, listing: view.listing } });
  }

  private async open(name: string): Promise<void> {
    const skill = (await this.services.server.request(protocol.listSkills, null)).find(
      (one) => one.name === name,
    );
    if (skill) await showBesidePanel(skill.uri);
  }

  private async save(ticked: readonly protocol.TickedRequest[]): Promise<void> {
    const { server } = this.services;
    const notice = await addTests(server, () => server.request(protocol.saveUsageTests, ticked));
    this.show({ notice, saves: this.state.saves + 1 });
    await this.refresh();
  }

  private fail(error: unknown): void {
    this.show({ notice: noticeOf(error) });
  }

  private show(changes: Partial<PageState>): void {
    this.state = { ...this.state, ...changes };
    this.panel.post(this.state);
  }
}
