import type { Span } from '../../base/source';
import { clausesOf } from '../clauses';
import { isContentTerm, termsOf, wordsOf } from '../words';

/** A contested word adds 1 to a span's score, and any other takes this much away. */
const GAP_COST = 0.6;

/** The stretch of a description that is densest in the contested words. Undefined if it has none. */
export function contestedSpan(description: string, contested: readonly string[]): Span | undefined {
  const keys = new Set(termsOf(contested.join(' ')).map(({ key }) => key));
  let best: (Span & { gain: number }) | undefined;
  let stretch = { start: 0, gain: 0 };
  for (const { term, start, end } of wordsOf(clausesOf(description).claims)) {
    if (!isContentTerm(term)) continue;
    if (stretch.gain <= 0) stretch = { start, gain: 0 };
    stretch.gain += keys.has(term.key) ? 1 : -GAP_COST;
    if (stretch.gain > (best?.gain ?? 0)) best = { ...stretch, end };
  }
  return best && { start: best.start, end: best.end };
}
