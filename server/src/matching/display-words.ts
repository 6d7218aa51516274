import { hashOfPair } from './hash';
import type { Word } from './words';

export interface WeightedWord {
  readonly word: Word;
  readonly weight: number;
}

/**
 * Some words of a text as it writes them, most important first. Pairs of Chinese characters that run into
 * each other become one, and lone characters are shown only when there is nothing else.
 */
export function displayWords(text: string, words: readonly WeightedWord[]): string[] {
  const whole = words.filter(({ word }) => word.term.kind !== 'character');
  const inOrder = (whole.length > 0 ? whole : words).toSorted(
    ({ word: a }, { word: b }) => a.start - b.start || b.end - a.end,
  );
  const runs: { key: number; start: number; end: number; weight: number }[] = [];
  for (const { word, weight } of inOrder) {
    const { term, start, end } = word;
    const last = runs.at(-1);
    if (last && start < last.end) {
      last.key = hashOfPair(last.key, term.key);
      last.end = Math.max(last.end, end);
      last.weight += weight;
    } else runs.push({ key: term.key, start, end, weight });
  }
  const spellings = new Map<number, string>();
  for (const { key, start, end } of runs.sort((a, b) => b.weight - a.weight))
    if (!spellings.has(key)) spellings.set(key, text.slice(start, end));
  return [...spellings.values()];
}
