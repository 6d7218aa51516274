import type { BudgetPolicy, Budget, CatalogEntry } from './profile';

/** An entry with its price. The budget is dealt out again on each keystroke, so this is worked out once. */
export class PricedEntry {
  /** What the entry costs even when it loses. */
  readonly fixed: number = 0;
  readonly extra: number = 0;
  /** The share of a built-in skill that it replaces. */
  readonly freed: number = 0;
  readonly loser: CatalogEntry;

  constructor(
    readonly entry: CatalogEntry,
    allowance: BudgetPolicy | undefined,
  ) {
    this.loser = entry;
    if (!allowance) return;
    const { loss } = allowance;
    this.freed = allowance.replaceable?.get(entry.name) ?? 0;
    this.loser = { ...entry, listed: '', loss };
    this.fixed = loss === 'entry' ? 0 : allowance.costOf(this.loser);
    this.extra = allowance.costOf(entry) - this.fixed;
  }
}

export interface BudgetResult {
  /** In the host's order, less those that it leaves out. */
  readonly entries: readonly CatalogEntry[];
  /** Those that the budget costs their description, or their place in `entries`. */
  readonly losers: readonly CatalogEntry[];
  /** Undefined for a host that lists everything. */
  readonly budget: Budget | undefined;
}

/** Goes through the priced in order, and grants each that still fits. */
export function fit(
  priced: readonly PricedEntry[],
  allowance: BudgetPolicy | undefined,
  contextTokens: number,
): BudgetResult {
  if (!allowance) return { entries: priced.map(({ entry }) => entry), losers: [], budget: undefined };
  const { unit, isUsersFirst, loss } = allowance;
  const limit = allowance.limitFor(contextTokens);
  let [builtIn, needed, fixed] = [allowance.builtIn, 0, 0];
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
