import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { listResults, type LatestReport } from '../../../server/src/lsp/protocol';
import type { Server } from '../server';
import type { TestItems } from './items';
import { scriptsToSave } from './save-scripts';
import { stateOf, tallies, tallyOf, type StateCounts } from './tallies';

const REDRAW_MS = 200;

export type Activity = 'queued' | 'running';

/** A copy of the server's latest result of each case, and which cases are running. */
export class Results {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires a few times a second at most. */
  readonly onDidChange = this.changed.event;
  private readonly diskChanged = new vscode.EventEmitter<void>();
  /** Fires once the results take account of a change on the disk. */
  readonly onDidChangeDisk = this.diskChanged.event;
  private reports = new Map<string, LatestReport>();
  private readonly activities = new Map<string, Activity>();
  private readonly queue = pLimit(1);
  private stamp: string | undefined;
  private diskRevision: number | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly items: TestItems,
  ) {}

  get all(): LatestReport[] {
    return [...this.reports.values()];
  }

  /** Those that failed or could not be measured, out of date or not. */
  get failures(): LatestReport[] {
    return this.all.filter(({ status }) => status === 'failed' || status === 'errored');
  }

  /** No case is queued or running. */
  get isSettled(): boolean {
    return this.activities.size === 0;
  }

  reportOf(key: string): LatestReport | undefined {
    return this.reports.get(key);
  }

  activityOf(key: string): Activity | undefined {
    return this.activities.get(key);
  }

  refresh(rereads = false): Promise<void> {
    return this.queue(async () => {
      const unsavedUris = scriptsToSave().map(({ uri }) => uri.toString());
      const list = await this.server.request(listResults, { stamp: this.stamp, unsavedUris, rereads });
      const { stamp, results, diskRevision } = list;
      if (results) {
        this.stamp = stamp;
        this.reports = new Map(results.map((report) => [report.case.key, report]));
        await this.items.resolve(results.map((report) => report.case.skillUri));
        this.announce();
      }
      // A unit test whose name is made as it runs is known only from its result.
      for (const report of this.all) if (!this.items.find(report.case)) this.items.place(report.case);
      if (diskRevision !== this.diskRevision) this.diskChanged.fire();
      this.diskRevision = diskRevision;
    });
  }

  mark(key: string, activity: Activity): void {
    this.activities.set(key, activity);
    this.announce();
  }

  /** Without a report, the case was cancelled before it ever had a result. */
  record(key: string, report: LatestReport | undefined): void {
    if (report) this.reports.set(key, report);
    this.stamp = undefined;
    this.activities.delete(key);
    this.announce();
  }

  endRun(): Promise<void> {
    this.activities.clear();
    this.announce();
    return this.refresh();
  }

  private announce(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const bySkill = new Map<string, StateCounts>();
      for (const report of this.all) {
        const tally = bySkill.get(report.case.skillUri) ?? tallyOf([]);
        tally[stateOf(report)]++;
        bySkill.set(report.case.skillUri, tally);
      }
      tallies.replace(bySkill);
      this.changed.fire();
    }, REDRAW_MS);
  }
}
