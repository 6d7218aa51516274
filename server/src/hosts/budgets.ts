import type { BudgetPolicy, Budget, CatalogEntry } from './profile';

/** An entry with its cost in the budget's unit, computed once because the budget is allocated on each keystroke. */
export class PricedEntry {
  /** What the entry costs even when it does not fit. */
  readonly fixed: number = 0;
  readonly extra: number = 0;
  /** The share of a built-in skill that it replaces. */
  readonly freed: number = 0;
  readonly loser: CatalogEntry;

  constructor(
    readonly entry: CatalogEntry,
    policy: BudgetPolicy | undefined,
  ) {
    this.loser = entry;
    if (!policy) return;
    const { loss } = policy;
    this.freed = policy.replaceable?.get(entry.name) ?? 0;
    this.loser = { ...entry, listed: '', loss };
    this.fixed = loss === 'entry' ? 0 : policy.costOf(this.loser);
    this.extra = policy.costOf(entry) - this.fixed;
  }
}

export interface BudgetResult {
  /** In the host's order, without those that it leaves out. */
  readonly entries: readonly CatalogEntry[];
  /** The entries that do not fit, and so lose their description or their place in `entries`. */
  readonly losers: readonly CatalogEntry[];
  /** Undefined for a host that lists everything. */
  readonly budget: Budget | undefined;
}

/** Goes through the entries in the host's order of priority, and keeps each that still fits. */
export function fit(
  priced: readonly PricedEntry[],
  policy: BudgetPolicy | undefined,
  contextTokens: number,
): BudgetResult {
  if (!policy) return { entries: priced.map(({ entry }) => entry), losers: [], budget: undefined };
  const { unit, isUsersFirst, loss } = policy;
  const limit = policy.limitFor(contextTokens);
  let [builtIn, needed, fixed] = [policy.builtIn, 0, 0];
  const [first, last]: [PricedEntry[], PricedEntry[]] = [[], []];
  for (const item of priced) {
    needed += item.fixed + item.extra;
    fixed += item.fixed;
    builtIn -= item.freed;
    (item.entry.isUsers === isUsersFirst ? first : last).push(item);
  }
  let room = limit - builtIn - fixed;
  const [entries, losers]: [CatalogEntry[], CatalogEntry[]] = [[], []];
  for (const { entry, extra, loser } of first.concat(last)) {
    if (extra <= room) {
      room -= extra;
      entries.push(entry);
      continue;
    }
    losers.push(loser);
    if (loss === 'description') entries.push(loser);
  }
  return { entries, losers, budget: { unit, limit, builtIn, needed } };
}
