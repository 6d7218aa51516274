import { distance } from 'fastest-levenshtein';

/** The known word that `written` is a slip for: the same but for case and separators, or a typo away. */
export function closestTo(written: string, known: Iterable<string>): string | undefined {
  const word = bare(written);
  let allowed = word.length > 7 ? 2 : word.length > 3 ? 1 : 0;
  let best: string | undefined;
  for (const candidate of known) {
    const other = bare(candidate);
    if (Math.abs(other.length - word.length) > allowed) continue;
    const edits = distance(word, other);
    // Two letters swapped are one slip.
    const slips = edits === 2 && sorted(word) === sorted(other) ? 1 : edits;
    if (slips <= allowed) [best, allowed] = [candidate, slips - 1];
  }
  return best;
}

export function bare(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

function sorted(word: string): string {
  return [...word].sort().join('');
}
