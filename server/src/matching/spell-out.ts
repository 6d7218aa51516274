import type { Word } from './words';

export interface WeightedWord extends Word {
  readonly weight: number;
}

/**
 * Some words of a text as it writes them, weightiest first. Pairs of Chinese characters that run into
 * each other become one, and lone characters are shown only when there is nothing else.
 */
export function spellOut(text: string, words: readonly WeightedWord[]): string[] {
  const whole = words.filter(({ term }) => term.kind !== 'character');
  const inOrder = (whole.length > 0 ? whole : words).toSorted((a, b) => a.start - b.start || b.end - a.end);
  const runs: { start: number; end: number; weight: number }[] = [];
  for (const { start, end, weight } of inOrder) {
    const last = runs.at(-1);
    if (last && start < last.end) {
      last.end = Math.max(last.end, end);
      last.weight += weight;
    } else runs.push({ start, end, weight });
  }
  const spellings = new Map<string, string>();
  for (const { start, end } of runs.sort((a, b) => b.weight - a.weight)) {
    const spelling = text.slice(start, end);
    if (!spellings.has(spelling.toLowerCase())) spellings.set(spelling.toLowerCase(), spelling);
  }
  return [...spellings.values()];
}
