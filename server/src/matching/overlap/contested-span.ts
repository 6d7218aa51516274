import type { Span } from '../../base/source';
import { clausesOf } from '../clauses';
import { isTelling, termsOf, wordsOf } from '../words';

/** What a word that is not contested costs a stretch, where a contested one gains 1. */
const GAP_COST = 0.6;

/** The stretch of a description that is densest in the contested words. Undefined if it has none. */
export function contestedSpan(description: string, contested: readonly string[]): Span | undefined {
  const keys = new Set(termsOf(contested.join(' ')).map(({ key }) => key));
  let best: (Span & { gain: number }) | undefined;
  let stretch = { start: 0, gain: 0 };
  for (const { term, start, end } of wordsOf(clausesOf(description).claims)) {
    if (!isTelling(term)) continue;
    if (stretch.gain <= 0) stretch = { start, gain: 0 };
    stretch.gain += keys.has(term.key) ? 1 : -GAP_COST;
    if (stretch.gain > (best?.gain ?? 0)) best = { ...stretch, end };
  }
  return best && { start: best.start, end: best.end };
}
