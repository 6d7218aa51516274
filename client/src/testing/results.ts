import * as vscode from 'vscode';
import type { CaseReport } from '../../../server/src/lsp/protocol';
import type { TestItems } from './items';
import { tallies, type Tally } from './tallies';

const REDRAW_MS = 200;

export interface Result extends CaseReport {
  readonly withModel: boolean;
}

export type Activity = 'queued' | 'running';

/** The latest result of each case, which the Testing API takes in but never gives back. */
export class Results {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires a few times a second at most. */
  readonly onDidChange = this.changed.event;
  private readonly reports = new Map<string, Result>();
  private readonly activities = new Map<string, Activity>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly items: TestItems) {
    items.onDidChange(() => this.reports.size > 0 && this.announce());
  }

  /** The result of a case that has gone is only hidden: half-typed YAML takes all of a file's cases away. */
  private get current(): Result[] {
    return [...this.reports.values()].filter((report) => this.items.find(report.case));
  }

  reportOf(key: string): CaseReport | undefined {
    return this.reports.get(key);
  }

  activityOf(key: string): Activity | undefined {
    return this.activities.get(key);
  }

  /** Those that failed or could not be measured. */
  get failures(): Result[] {
    return this.current.filter(({ status }) => status === 'failed' || status === 'errored');
  }

  mark(key: string, activity: Activity): void {
    this.activities.set(key, activity);
    this.announce();
  }

  record(report: Result): void {
    this.reports.set(report.case.key, report);
    this.activities.delete(report.case.key);
    this.announce();
  }

  endRun(): void {
    this.activities.clear();
    this.announce();
  }

  private announce(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const bySkill = new Map<string, Tally>();
      for (const { case: summary, status } of this.current) {
        const tally = bySkill.get(summary.skillUri) ?? tallyOf([]);
        tally[status]++;
        bySkill.set(summary.skillUri, tally);
      }
      tallies.replace(bySkill);
      this.changed.fire();
    }, REDRAW_MS);
  }
}

export function tallyOf(reports: readonly CaseReport[]): Tally {
  const tally = { passed: 0, failed: 0, errored: 0, skipped: 0 };
  for (const { status } of reports) tally[status]++;
  return tally;
}
