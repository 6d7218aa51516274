import * as vscode from 'vscode';
import { describeCounts } from '../../../server/src/base/labels';
import type { CaseReport, Status } from '../../../server/src/lsp/protocol';

/** An out-of-date result counts as neither passed nor failed. */
export type ResultState = Status | 'doubt' | 'outOfDate';
export type StateCounts = Record<ResultState, number>;

export function stateOf({
  status,
  doubt,
  isOutOfDate,
}: Pick<CaseReport, 'status' | 'doubt'> & { isOutOfDate?: boolean }): ResultState {
  return isOutOfDate ? 'outOfDate' : doubt ? 'doubt' : status;
}

export function tallyOf(reports: readonly CaseReport[]): StateCounts {
  const tally = { passed: 0, failed: 0, errored: 0, skipped: 0, doubt: 0, outOfDate: 0 };
  for (const report of reports) tally[stateOf(report)]++;
  return tally;
}

/** How the latest result of each case adds up, by the skill's uri. */
class Tallies {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private bySkill: ReadonlyMap<string, StateCounts> = new Map();

  /** Undefined until one of the skill's cases has run. */
  get(skillUri: string): StateCounts | undefined {
    return this.bySkill.get(skillUri);
  }

  replace(bySkill: ReadonlyMap<string, StateCounts>): void {
    this.bySkill = bySkill;
    this.changed.fire();
  }
}

export const tallies = new Tallies();

/** Worst first. */
export const STATES: readonly ResultState[] = [
  'failed',
  'errored',
  'doubt',
  'outOfDate',
  'passed',
  'skipped',
];

/** Such as "1 failed, 6 passed". The worst comes first, as a narrow sidebar cuts off the end. */
export function describeTally(tally: StateCounts | undefined): string | undefined {
  return (tally && describeCounts(tally, STATES)) || undefined;
}
