import { hypergeometric, SIGNIFICANCE, sum, sumOf } from '../../base/statistics';
import type { RunCount } from '../result';

/** One case, measured twice. */
export interface RunCountPair {
  readonly before: RunCount;
  readonly after: RunCount;
}

/** Of the changes called real among many, the share that may be expected to be chance. */
const FALSE_DISCOVERY_RATE = 0.2;
const ROUNDING = 1e-9;

interface Evidence {
  /** How likely so large a shift is if nothing changed. */
  readonly pValue: number;
  /** The same for the largest shift that these runs could have shown. */
  readonly smallestPValue: number;
}

/**
 * Whether each group of cases moved by more than run-to-run noise. If nothing changed, any of a case's
 * runs could as well have fallen before as after, which gives an exact test (Fisher's, summed over the
 * group). Among many noisy groups some pass it by luck, so the bar rises with their number, as in
 * Benjamini and Hochberg's procedure; stable groups, which chance cannot move, do not raise it.
 */
export function beyondNoise(groups: readonly (readonly RunCountPair[])[]): boolean[] {
  const evidence = groups.map(evidenceOf);
  const candidates = evidence.map(({ pValue }) => pValue).filter((pValue) => isAtMost(pValue, SIGNIFICANCE));
  const bar = candidates
    .sort((a, b) => a - b)
    .findLast((pValue, position) => {
      const testable = evidence.filter(({ smallestPValue }) => isAtMost(smallestPValue, pValue));
      return isAtMost(pValue * testable.length, FALSE_DISCOVERY_RATE * (position + 1));
    });
  return evidence.map(({ pValue }) => bar !== undefined && isAtMost(pValue, bar));
}

function evidenceOf(group: readonly RunCountPair[]): Evidence {
  const varying = group.filter(
    ({ before, after }) => (before.right + after.right) % (before.runs + after.runs),
  );
  const distribution = varying
    .map(({ before, after }) => hypergeometric(after.runs, before.runs, before.right + after.right))
    .reduce(convolve, [1]);
  const observed = sumOf(varying, ({ after }) => after.right);
  const possible = distribution.filter((probability) => probability > 0);
  return {
    pValue: Math.min(sum(distribution.slice(0, observed + 1)), sum(distribution.slice(observed))),
    smallestPValue: Math.min(possible[0] ?? 1, possible.at(-1) ?? 1),
  };
}

function convolve(first: readonly number[], second: readonly number[]): number[] {
  return Array.from({ length: first.length + second.length - 1 }, (_, total) =>
    second.reduce((partial, probability, count) => partial + probability * (first[total - count] ?? 0), 0),
  );
}

function isAtMost(value: number, limit: number): boolean {
  return value <= limit * (1 + ROUNDING);
}
