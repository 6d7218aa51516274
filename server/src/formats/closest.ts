import { distance } from 'fastest-levenshtein';

/** The known word that `written` misspells: it differs only in case and separators, or by a typo. */
export function closestTo(written: string, known: Iterable<string>): string | undefined {
  const word = bare(written);
  let allowed = word.length > 7 ? 2 : word.length > 3 ? 1 : 0;
  let best: string | undefined;
  for (const candidate of known) {
    const other = bare(candidate);
    if (Math.abs(other.length - word.length) > allowed) continue;
    const edits = distance(word, other);
    // Two swapped letters count as one typo.
    const typos = edits === 2 && sorted(word) === sorted(other) ? 1 : edits;
    if (typos <= allowed) [best, allowed] = [candidate, typos - 1];
  }
  return best;
}

export function bare(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

function sorted(word: string): string {
  return [...word].sort().join('');
}
