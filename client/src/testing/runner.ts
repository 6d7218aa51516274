import pLimit from 'p-limit';
import * as vscode from 'vscode';
import {
  caseFinished,
  caseStarted,
  runTests,
  type FinishedCase,
  type RunRequest,
} from '../../../server/src/lsp/protocol';
import type { Server } from '../server';
import { confirmModelRun } from './confirm';
import { selfAndParents, type TestItems } from './items';
import type { Explorer } from './publish';
import type { Results } from './results';
import { saveScripts } from './save-scripts';

export interface RunProgress {
  readonly withModel: boolean;
  readonly reports: FinishedCase[];
  total: number;
  state: 'running' | 'finished' | 'cancelled';
}

/** Carries out test runs, one after another, and always ends them. */
export class Runner {
  /** Of the run under way, or else the last. */
  progress: RunProgress | undefined;
  private readonly queue = pLimit(1);
  private readonly unfinished = new Set<vscode.CancellationTokenSource>();

  constructor(
    private readonly explorer: Explorer,
    private readonly server: Server,
    private readonly items: TestItems,
    private readonly results: Results,
  ) {}

  /** Undefined is every case. The editor's own results panel stays shut, as our view shows the results. */
  runItems(include: readonly vscode.TestItem[] | undefined, withModel: boolean): Promise<void> {
    return this.run(new vscode.TestRunRequest(include, undefined, undefined, false, true), withModel);
  }

  run(request: vscode.TestRunRequest, withModel: boolean): Promise<void> {
    return this.explorer.withoutUpdates(() => this.confirmAndRun(request, withModel));
  }

  private async confirmAndRun(request: vscode.TestRunRequest, withModel: boolean): Promise<void> {
    const cases = await this.casesIn(request);
    if (cases.length === 0) return;
    const keys = cases.map(({ id }) => id);
    const mode = withModel ? await confirmModelRun(this.server, keys) : 'offline';

    const run = this.explorer.startRun(request);
    const cancellation = new vscode.CancellationTokenSource();
    run.token.onCancellationRequested(() => cancellation.cancel());
    for (const item of cases) run.enqueued(item);
    this.unfinished.add(cancellation);
    this.announceRunning();
    try {
      await this.queue(() => this.execute(run, cases, mode, cancellation.token));
    } finally {
      run.end();
      this.unfinished.delete(cancellation);
      this.announceRunning();
    }
  }

  get isRunning(): boolean {
    return this.unfinished.size > 0;
  }

  /** The run under way, and those that wait for it. */
  cancel(): void {
    for (const cancellation of this.unfinished) cancellation.cancel();
  }

  private async casesIn({ include, exclude = [] }: vscode.TestRunRequest): Promise<vscode.TestItem[]> {
    await this.items.refresh();
    const chosen = include ?? this.items.skills;
    await this.items.resolve(chosen.map(({ id }) => id));
    const cases = new Set(chosen.flatMap((item) => this.items.casesUnder(item)));
    return [...cases].filter((item) => !selfAndParents(item).some((each) => exclude.includes(each)));
  }

  private async execute(
    run: vscode.TestRun,
    cases: readonly vscode.TestItem[],
    mode: RunRequest['mode'],
    token: vscode.CancellationToken,
  ): Promise<void> {
    if (token.isCancellationRequested) return;
    const byKey = new Map(cases.map((item) => [item.id, item]));
    const progress: RunProgress = {
      withModel: mode !== 'offline',
      reports: [],
      total: byKey.size,
      state: 'running',
    };
    this.progress = progress;
    const listeners = vscode.Disposable.from(
      this.server.listen(caseStarted, ({ key }) => {
        const item = byKey.get(key);
        if (item) run.started(item);
        this.results.mark(key, 'running');
      }),
      this.server.listen(caseFinished, (report) => {
        // A unit test whose name only its runner knew has no item yet.
        const item = byKey.get(report.case.key) ?? this.items.place(report.case);
        if (!item) return;
        byKey.set(item.id, item);
        this.explorer.publish(run, item, report.latest);
        this.results.record(item.id, report.latest);
        progress.reports.push(report);
        progress.total = byKey.size;
      }),
    );
    for (const key of byKey.keys()) this.results.mark(key, 'queued');
    try {
      await saveScripts();
      await this.results.refresh(true);
      await vscode.window.withProgress({ location: { viewId: 'skilldesk.tests' } }, () =>
        this.server.request(runTests, { keys: [...byKey.keys()], mode }, token),
      );
    } finally {
      listeners.dispose();
      progress.state = token.isCancellationRequested ? 'cancelled' : 'finished';
      await this.results.endRun();
    }
  }

  private announceRunning(): void {
    void vscode.commands.executeCommand('setContext', 'skilldesk.testsRunning', this.isRunning);
  }
}
