import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import {
  addRoutingCase,
  estimateRoute,
  readListingDigest,
  readRoutingSetup,
  routeProgress,
  routeWithModel,
  skillsEdited,
  type RouteQuestion,
} from '../../../server/src/lsp/protocol';
import { applyAndSave } from '../apply-edit';
import { chooseSkill } from '../choose-skill';
import { messageOf, type Services } from '../feature';
import { chosenModelName } from '../models/chosen';
import { Panel } from '../webview/panel';
import { LatestTask } from './latest';
import type { FromPage, PageState, ToPage } from './messages';

const RECENT_KEY = 'routing.recentQueries.v1';
const MAX_RECENT = 10;
const PAUSE_BEFORE_EMBEDDING_MS = 300;

/** The routing panel, for as long as it is open. */
export class Simulator {
  readonly panel: Panel<ToPage, FromPage>;
  private state: PageState;
  private question: RouteQuestion = { query: '', history: '', strategy: 'listing' };
  private readonly estimating = new LatestTask((error) => this.showError(error));
  private readonly asking = new LatestTask((error) =>
    this.show({ asking: { state: 'failed', failure: messageOf(error), transcripts: [] } }),
  );

  constructor(private readonly services: Services) {
    const { context, server } = services;
    this.state = { recent: context.workspaceState.get(RECENT_KEY, []) };
    this.panel = new Panel(context, 'routing', vscode.l10n.t('Simulate Routing'), (message) =>
      this.receive(message).catch((error) => this.showError(error)),
    );
    const listeners = vscode.Disposable.from(
      this.estimating,
      this.asking,
      server.listen(skillsEdited, () => this.followEdit()),
      server.listen(routeProgress, (finished) => this.followProgress(finished)),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('skilldesk') && this.estimate(),
      ),
    );
    this.panel.onDidDispose(() => void listeners.dispose());
  }

  private async receive(message: FromPage): Promise<unknown> {
    switch (message.type) {
      case 'edit':
        this.question = message.question;
        this.asking.cancel();
        this.show({ asking: undefined, notice: undefined });
        return this.estimate();
      case 'submit':
        return this.submit(message.runs);
      case 'cancel':
        this.asking.cancel();
        return this.show({ asking: undefined });
      case 'save':
        return this.save(message);
      case 'open':
        return openBesidePanel(message.uri);
      case 'draft':
        return vscode.commands.executeCommand('skilldesk.draftSkill', this.question.query);
      case 'selectModel':
        return vscode.commands.executeCommand('skilldesk.selectModel');
      case 'clearRecent':
        return this.keepRecent([]);
    }
  }

  /** Words answer at once. An embedding model is asked only after a pause, and then refines the answer. */
  private estimate(): Promise<void> {
    const { server } = this.services;
    const { question } = this;
    return this.estimating.run(async (token) => {
      const [setup, estimate] = await Promise.all([
        server.request(readRoutingSetup, null, token),
        question.query.trim() ? server.request(estimateRoute, question, token) : undefined,
      ]);
      this.show({ setup: { ...setup, model: chosenModelName() }, estimate }, token);
      if (!estimate || !setup.usesEmbeddings) return;
      await sleep(PAUSE_BEFORE_EMBEDDING_MS);
      if (token.isCancellationRequested) return;
      this.show(
        { estimate: await server.request(estimateRoute, { ...question, withEmbeddings: true }, token) },
        token,
      );
    });
  }

  private async submit(runs: number): Promise<void> {
    const { server } = this.services;
    const { question } = this;
    if (!question.query.trim()) return;
    this.remember();
    if (chosenModelName() === undefined) return;
    this.show({ asking: { state: 'waiting', finished: 0, runs }, notice: undefined });
    await this.asking.run(async (token) => {
      const digest = await server.request(readListingDigest, question, token);
      const view = await server.request(routeWithModel, { ...question, runs }, token);
      this.show(
        { asking: 'failure' in view ? { state: 'failed', ...view } : { state: 'answered', view, digest } },
        token,
      );
    });
  }

  private async save({ uri, expectsNone, arguments: values }: FromPage & { type: 'save' }): Promise<void> {
    const { server } = this.services;
    const { query, history } = this.question;
    const owner = uri ?? (await chooseSkill(this.services, undefined))?.uri;
    if (owner === undefined) return;
    const routingCase = { uri: owner, query, history, expectsNone, arguments: values };
    const edited = await applyAndSave(server, () => server.request(addRoutingCase, routingCase));
    const files = edited.map((file) => vscode.workspace.asRelativePath(file));
    this.remember();
    this.show({ notice: { kind: 'saved', text: vscode.l10n.t('Added to {0}.', files.join(', ')) } });
  }

  private async followEdit(): Promise<void> {
    void this.estimate();
    const { asking } = this.state;
    if (asking?.state !== 'answered') return;
    const isStale = asking.digest !== (await this.services.server.request(readListingDigest, this.question));
    if (this.state.asking?.state === 'answered' && this.state.asking.view === asking.view)
      this.show({ asking: { ...asking, isStale } });
  }

  private followProgress(finished: number): void {
    const { asking } = this.state;
    if (asking?.state === 'waiting') this.show({ asking: { ...asking, finished } });
  }

  private remember(): void {
    this.keepRecent([...new Set([this.question.query.trim(), ...this.state.recent])].slice(0, MAX_RECENT));
  }

  private keepRecent(recent: string[]): void {
    this.show({ recent });
    void this.services.context.workspaceState.update(RECENT_KEY, recent);
  }

  private showError(error: unknown): void {
    this.show({ notice: { kind: 'error', text: messageOf(error) } });
  }

  private show(change: Partial<PageState>, token?: vscode.CancellationToken): void {
    if (token?.isCancellationRequested) return;
    this.state = { ...this.state, ...change };
    this.panel.post({ type: 'state', state: this.state });
  }
}

function openBesidePanel(uri: string): Thenable<unknown> {
  const { One, Two } = vscode.ViewColumn;
  const viewColumn = vscode.window.tabGroups.activeTabGroup.viewColumn === One ? Two : One;
  return vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn });
}
