import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import {
  estimateRoute,
  listSkills,
  readListingDigest,
  readRoutingSetup,
  restateRequest,
  routeProgress,
  routeWithModel,
  skillsEdited,
  type RouteQuestion,
} from '../../../server/src/lsp/protocol';
import { messageOf, noticeOf } from '../errors';
import { type Services } from '../feature';
import { LatestTask } from '../latest-task';
import { chosenModelName, requireModel } from '../models/chosen';
import { showBesidePanel } from '../open';
import { Panel } from '../webview/panel';
import type { FromPage, PageState, ToPage } from './messages';
import { saveTest } from './save-test';

const RECENT_KEY = 'routing.recentQueries.v1';
const MAX_RECENT = 10;
const PAUSE_BEFORE_EMBEDDING_MS = 300;

/** The routing panel, for as long as it is open. */
export class Simulator {
  readonly panel: Panel<ToPage, FromPage>;
  private state: PageState;
  private question: RouteQuestion = { query: '', history: '', strategy: 'listing' };
  private readonly estimating = new LatestTask((error) => this.show({ estimateError: messageOf(error) }));
  private readonly asking = new LatestTask((error) =>
    this.show({ asking: { state: 'failed', failure: messageOf(error), transcripts: [] } }),
  );

  constructor(
    private readonly services: Services,
    restored?: vscode.WebviewPanel,
  ) {
    const { context, server } = services;
    this.state = { recent: context.workspaceState.get(RECENT_KEY, []) };
    this.panel = new Panel(
      context,
      'routing',
      vscode.l10n.t('Simulate Routing'),
      (message) => this.receive(message).catch((error) => this.show({ notice: noticeOf(error) })),
      restored,
    );
    this.panel.own(
      this.estimating,
      this.asking,
      server.listen(skillsEdited, () => this.followEdit()),
      server.listen(routeProgress, (finished) => this.followProgress(finished)),
      vscode.workspace.onDidChangeConfiguration((event) => this.followSettings(event)),
    );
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
        return this.save(message.expected);
      case 'open':
        return showBesidePanel(message.uri);
      case 'draft':
        return vscode.commands.executeCommand('skilldesk.draftSkill', this.question.query);
      case 'restate':
        return this.restate();
      case 'selectModel':
        await vscode.commands.executeCommand('skilldesk.selectModel');
        // A new key changes no setting.
        return this.dropFailure();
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
      ]).catch((error: unknown) => {
        this.show({ estimate: undefined }, token);
        throw error;
      });
      this.show({ setup: { ...setup, model: chosenModelName() }, estimate, estimateError: undefined }, token);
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
    // A skill may have been edited while the model worked.
    await this.checkAnswer();
  }

  private async restate(): Promise<void> {
    await requireModel();
    const { question } = this;
    this.show({ asking: { state: 'waiting', finished: 0, runs: 1 }, notice: undefined });
    await this.asking.run(async (token) => {
      await this.services.server.request(restateRequest, question, token);
      await this.estimate();
      this.show({ asking: undefined }, token);
    });
  }

  private async save(expected: string | null | undefined): Promise<void> {
    const { asking, estimate } = this.state;
    const shown = asking?.state === 'answered' ? asking.view : estimate;
    this.show({ notice: await saveTest(this.services, this.question, expected, shown) });
    this.remember();
  }

  private followEdit(): Promise<void> {
    void this.estimate();
    return this.checkAnswer();
  }

  /** Neither an answer nor a failure says anything about another model. */
  private followSettings(event: vscode.ConfigurationChangeEvent): void {
    if (event.affectsConfiguration('skilldesk.model')) {
      this.asking.cancel();
      this.show({ asking: undefined });
    }
    if (event.affectsConfiguration('skilldesk')) void this.estimate();
  }

  /** Marks the model's answer once the listing has changed, and drops it once its winner is gone. */
  private async checkAnswer(): Promise<void> {
    const { server } = this.services;
    const { asking } = this.state;
    if (asking?.state !== 'answered') return;
    const { decision } = asking.view;
    const isStale = asking.digest !== (await server.request(readListingDigest, this.question));
    const isGone =
      isStale &&
      decision.kind === 'skill' &&
      !(await server.request(listSkills, null)).some(({ uri }) => uri === decision.uri);
    if (this.state.asking?.state === 'answered' && this.state.asking.view === asking.view)
      this.show({ asking: isGone ? undefined : { ...asking, isStale } });
  }

  private dropFailure(): void {
    if (this.state.asking?.state === 'failed') this.show({ asking: undefined });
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

  private show(change: Partial<PageState>, token?: vscode.CancellationToken): void {
    if (token?.isCancellationRequested) return;
    this.state = { ...this.state, ...change };
    this.panel.post({ type: 'state', state: this.state });
  }
}
