import type { BudgetPolicy, Budget, CatalogEntry } from './profile';

/** An entry with its cost in the budget's unit, computed once because the budget is allocated on each keystroke. */
export class SizedEntry {
  /** What the entry costs even when it does not fit. */
  readonly fixed: number = 0;
  readonly extra: number = 0;
  /** The share of a built-in skill that it replaces. */
  readonly freed: number = 0;
  readonly truncated: CatalogEntry;

  constructor(
    readonly entry: CatalogEntry,
    policy: BudgetPolicy | undefined,
  ) {
    this.truncated = entry;
    if (!policy) return;
    const { loss } = policy;
    this.freed = policy.replaceable?.get(entry.name) ?? 0;
    this.truncated = { ...entry, listed: '', loss };
    this.fixed = loss === 'entry' ? 0 : policy.costOf(this.truncated);
    this.extra = policy.costOf(entry) - this.fixed;
  }
}

export interface BudgetResult {
  /** In the host's order, without those that it leaves out. */
  readonly entries: readonly CatalogEntry[];
  /** The entries that do not fit, and so lose their description or their place in `entries`. */
  readonly overflow: readonly CatalogEntry[];
  /** Undefined for a host that lists everything. */
  readonly budget: Budget | undefined;
}

/** Goes through the entries in the host's order of priority, and keeps each that still fits. */
export function fit(
  sized: readonly SizedEntry[],
  policy: BudgetPolicy | undefined,
  contextTokens: number,
): BudgetResult {
  if (!policy) return { entries: sized.map(({ entry }) => entry), overflow: [], budget: undefined };
  const { unit, isUsersFirst, loss } = policy;
  const limit = policy.limitFor(contextTokens);
  let [builtIn, needed, fixed] = [policy.builtIn, 0, 0];
  const [first, last]: [SizedEntry[], SizedEntry[]] = [[], []];
  for (const item of sized) {
    needed += item.fixed + item.extra;
    fixed += item.fixed;
    builtIn -= item.freed;
    (item.entry.isUsers === isUsersFirst ? first : last).push(item);
  }
  let room = limit - builtIn - fixed;
  const [entries, overflow]: [CatalogEntry[], CatalogEntry[]] = [[], []];
  for (const { entry, extra, truncated } of first.concat(last)) {
    if (extra <= room) {
      room -= extra;
      entries.push(entry);
      continue;
    }
    if (policy.stopsAtFirstLoss) room = -1;
    overflow.push(truncated);
    if (loss === 'description') entries.push(truncated);
  }
  return { entries, overflow, budget: { unit, limit, builtIn, needed } };
}
