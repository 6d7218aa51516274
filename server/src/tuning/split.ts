import { hash } from 'node:crypto';
import { compareText } from '../base/order';
import { isExpected, type RoutingCase } from '../skill/tests/case';

const HELD_OUT_SHARE = 0.4;

export interface Split {
  /** The model may see these, and their results. */
  readonly training: readonly RoutingCase[];
  /** These only choose among rewrites. */
  readonly heldOut: readonly RoutingCase[];
}

/**
 * Splits 60/40, alike for each skill's hits and near misses, and the same way every time. Cases with one
 * query stay together. A query that `shownText` already spells out cannot be hidden, so it goes to training.
 */
export function split(cases: readonly RoutingCase[], shownText: string): Split {
  const shown = comparable(shownText);
  const strata = new Map<string, string>();
  for (const testCase of cases)
    strata.set(comparable(testCase.query), `${testCase.skill} ${isExpected(testCase, testCase.skill)}`);
  const hidable = [...strata]
    .filter(([query]) => !shown.includes(query))
    .map(([query, stratum]) => ({ query, order: `${stratum} ${hash('sha256', query)}` }))
    .sort((a, b) => compareText(a.order, b.order));
  // Taking evenly spaced queries from that order gives each stratum its share.
  const takenBefore = (position: number): number => Math.round(position * HELD_OUT_SHARE);
  const hidden = new Set(
    hidable.filter((_, at) => takenBefore(at + 1) > takenBefore(at)).map(({ query }) => query),
  );
  const isHidden = ({ query }: RoutingCase): boolean => hidden.has(comparable(query));
  return { training: cases.filter((testCase) => !isHidden(testCase)), heldOut: cases.filter(isHidden) };
}

/** Whether showing the text to the model would give a held-out query away. */
export function reveals(text: string, { heldOut }: Split): boolean {
  const words = comparable(text);
  return heldOut.some(({ query }) => words.includes(comparable(query)));
}

/** Equal for texts that differ only in case, spacing or punctuation. */
export function comparable(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}
