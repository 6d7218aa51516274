import * as vscode from 'vscode';
import type { Status } from '../../../server/src/lsp/protocol';

export type Tally = Record<Status, number>;

/** How the latest result of each case adds up, by the skill's uri. */
class Tallies {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private bySkill: ReadonlyMap<string, Tally> = new Map();

  /** Undefined until one of the skill's cases has run. */
  get(skillUri: string): Tally | undefined {
    return this.bySkill.get(skillUri);
  }

  replace(bySkill: ReadonlyMap<string, Tally>): void {
    this.bySkill = bySkill;
    this.changed.fire();
  }
}

export const tallies = new Tallies();

/** Worst first. */
export const STATUSES: readonly Status[] = ['failed', 'errored', 'passed', 'skipped'];
export const SIGNS: Record<Status, string> = { failed: '✗', errored: '⚠', passed: '✓', skipped: '↷' };

/** Such as "✗1 ✓6": short enough for a narrow sidebar. */
export function describeTally(tally: Tally | undefined): string | undefined {
  const counts = STATUSES.flatMap((status) => (tally?.[status] ? `${SIGNS[status]}${tally[status]}` : []));
  return counts.join(' ') || undefined;
}
