import * as vscode from 'vscode';

export type Tally = Record<'passed' | 'failed' | 'errored' | 'skipped', number>;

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

/** Such as "✗1 ✓6": short enough for a narrow sidebar, worst first. */
export function describeTally(tally: Tally | undefined): string | undefined {
  if (!tally) return undefined;
  const counts = { '✗': tally.failed, '⚠': tally.errored, '✓': tally.passed, '↷': tally.skipped };
  return Object.entries(counts)
    .flatMap(([sign, count]) => (count > 0 ? `${sign}${count}` : []))
    .join(' ');
}
