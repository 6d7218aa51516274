import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import {
  acceptRewrites,
  improveDescriptions,
  planImprovement,
  roundFinished,
} from '../../../server/src/lsp/protocol';
import { applyAndSave } from '../apply-edit';
import { isCancellation, messageOf } from '../errors';
import { type Services } from '../feature';
import { Panel } from '../webview/panel';
import type { Action, View } from './messages';

/** What outlasts a reload. */
export interface KeptImprovement {
  readonly uris: readonly string[];
  readonly view: View;
}

/** Takes one skill, or both sides of an overlap, from the plan through the rounds to the author's decision. */
export class ImprovementPanel {
  private readonly panel: Panel<View, Action>;
  private running: vscode.CancellationTokenSource | undefined;

  private constructor(
    private readonly services: Services,
    private readonly uris: readonly string[],
    private view: View,
    restored?: vscode.WebviewPanel,
  ) {
    const title = vscode.l10n.t('Improve {0}', view.plan.skills.join(', '));
    this.panel = new Panel(
      services.context,
      'tuning',
      title,
      (action) => this.execute(action).catch((error: unknown) => this.show({ error: messageOf(error) })),
      restored,
    );
    this.panel.onDidDispose(() => this.running?.cancel());
    this.show({});
  }

  static async open(services: Services, uris: readonly string[]): Promise<void> {
    const plan = await services.server.request(planImprovement, { uris });
    new ImprovementPanel(services, uris, { plan, stage: 'ready', rounds: [] });
  }

  /** A reload ends the rounds, but a proposal still holds: accepting checks it against the files. */
  static restore(services: Services, { uris, view }: KeptImprovement, restored: vscode.WebviewPanel): void {
    const stage = view.stage === 'running' ? 'ready' : view.stage === 'accepting' ? 'finished' : view.stage;
    new ImprovementPanel(services, uris, { ...view, stage }, restored);
  }

  private async execute(action: Action): Promise<void> {
    switch (action.kind) {
      case 'start':
        return this.improve();
      case 'restart':
        await this.replan();
        if (this.view.plan.heldOut >= this.view.plan.minHeldOut) return this.improve();
        return this.show({ stage: 'ready', rounds: [], outcome: undefined });
      case 'cancel':
        return this.running?.cancel();
      case 'accept':
        return this.accept();
      case 'discard':
        return this.panel.dispose();
      case 'run-tests':
        for (const uri of this.uris)
          await vscode.commands.executeCommand('skilldesk.runSkillTests', uri, true);
        return;
      case 'draft-tests':
        await vscode.commands.executeCommand('skilldesk.draftTests', this.uris[action.position]);
        return this.replan();
    }
  }

  private async replan(): Promise<void> {
    this.show({ plan: await this.services.server.request(planImprovement, { uris: this.uris }) });
  }

  private async improve(): Promise<void> {
    if (this.running) return;
    const { server } = this.services;
    const id = randomUUID();
    const { token } = (this.running = new vscode.CancellationTokenSource());
    const listener = server.listen(roundFinished, (finished) => {
      if (finished.id === id) this.show({ rounds: [...this.view.rounds, finished.round] });
    });
    this.show({ stage: 'running', rounds: [], outcome: undefined });
    try {
      this.show({
        stage: 'finished',
        outcome: await server.request(improveDescriptions, { id, uris: this.uris }, token),
      });
    } catch (error) {
      this.show({ stage: 'ready', error: isCancellation(error) ? undefined : messageOf(error) });
    } finally {
      listener.dispose();
      this.running = undefined;
    }
  }

  private async accept(): Promise<void> {
    const { server } = this.services;
    const { outcome, stage } = this.view;
    if (outcome?.kind !== 'better' || stage !== 'finished') return;
    this.show({ stage: 'accepting' });
    try {
      await applyAndSave(server, () => server.request(acceptRewrites, outcome.rewrites));
      this.show({ stage: 'accepted' });
    } catch (error) {
      this.show({ stage: 'finished', error: messageOf(error) });
    }
  }

  private show(change: Partial<View>): void {
    this.view = { ...this.view, error: undefined, ...change };
    this.panel.post(this.view);
    this.panel.keep({ uris: this.uris, view: this.view } satisfies KeptImprovement);
  }
}
