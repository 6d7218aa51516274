/** How often one case came out right. */
export interface RunCount {
  readonly right: number;
  readonly runs: number;
}

/** One case, measured twice. */
export interface RunCountPair {
  readonly before: RunCount;
  readonly after: RunCount;
}

/** The weakest evidence that counts: three right runs out of three turning into none. */
const MAX_CHANCE = 0.05;
/** Of the changes called real among many, the share that may be expected to be chance. */
const MAX_FALSE_SHARE = 0.2;
const ROUNDING = 1e-9;

interface Evidence {
  /** How likely so large a shift is if nothing changed. */
  readonly chance: number;
  /** The same for the largest shift that these runs could have shown. */
  readonly leastChance: number;
}

/**
 * Whether each group of cases moved by more than run-to-run noise. If nothing changed, any of a case's
 * runs could as well have fallen before as after, which gives an exact test (Fisher's, summed over the
 * group). Among many noisy groups some pass it by luck, so the bar rises with their number, as in
 * Benjamini and Hochberg's procedure; stable groups, which chance cannot move, do not raise it.
 */
export function beyondNoise(groups: readonly (readonly RunCountPair[])[]): boolean[] {
  const evidence = groups.map(evidenceOf);
  const candidates = evidence.map(({ chance }) => chance).filter((chance) => isAtMost(chance, MAX_CHANCE));
  const bar = candidates
    .sort((a, b) => a - b)
    .findLast((chance, position) => {
      const exposed = evidence.filter(({ leastChance }) => isAtMost(leastChance, chance));
      return isAtMost(chance * exposed.length, MAX_FALSE_SHARE * (position + 1));
    });
  return evidence.map(({ chance }) => bar !== undefined && isAtMost(chance, bar));
}

function evidenceOf(group: readonly RunCountPair[]): Evidence {
  const unsteady = group.filter(
    ({ before, after }) => (before.right + after.right) % (before.runs + after.runs),
  );
  const odds = unsteady.map(oddsOfRightAfter).reduce(convolve, [1]);
  const observed = sum(unsteady.map(({ after }) => after.right));
  const possible = odds.filter((chance) => chance > 0);
  return {
    chance: Math.min(sum(odds.slice(0, observed + 1)), sum(odds.slice(observed))),
    leastChance: Math.min(possible[0] ?? 1, possible.at(-1) ?? 1),
  };
}

/** For each count, the probability that this many of the right runs are in the later run. */
function oddsOfRightAfter({ before, after }: RunCountPair): number[] {
  const right = before.right + after.right;
  const ways = Array.from(
    { length: after.runs + 1 },
    (_, count) => choose(after.runs, count) * choose(before.runs, right - count),
  );
  const allWays = sum(ways);
  return ways.map((count) => count / allWays);
}

function convolve(first: readonly number[], second: readonly number[]): number[] {
  return Array.from({ length: first.length + second.length - 1 }, (_, total) =>
    second.reduce((chance, odds, count) => chance + odds * (first[total - count] ?? 0), 0),
  );
}

function choose(all: number, some: number): number {
  if (some < 0 || some > all) return 0;
  let ways = 1;
  for (let taken = 0; taken < some; taken++) ways *= (all - taken) / (taken + 1);
  return ways;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function isAtMost(value: number, limit: number): boolean {
  return value <= limit * (1 + ROUNDING);
}
