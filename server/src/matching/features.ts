import { MAX_TEXT_LENGTH } from './clauses';
import { hashOfPair } from './hash';
import { wordsOf, type Term, type Word } from './words';

/** A hash of a word or phrase. A rare clash is harmless. */
export type FeatureKey = number;

export interface Weighted {
  weight: number;
  /** The word, where the feature is one that has spellings. */
  readonly stem: string | undefined;
}

export type Features = Map<FeatureKey, Weighted>;

const WEAK_WEIGHT = 0.8;
const PAIR_WEIGHT = 0.7;
const CHARACTER_WEIGHT = 0.56;
const WEAK_CHARACTER_WEIGHT = 0.32;
const PHRASE_WEIGHT = 0.53;

/** Each text counts `times` over. A repeated feature gains less and less, up to `ceiling` times its weight. */
export function featuresOf(
  texts: readonly (readonly [text: string, times: number])[],
  ceiling: number,
): Features {
  const tallies = new Map<FeatureKey, Weighted & { count: number }>();
  for (const [text, times] of texts) {
    eachFeature(text, (feature, weight, { term }) => {
      const tally = tallies.get(feature);
      if (!tally) return void tallies.set(feature, { weight, stem: stemOf(feature, term), count: times });
      tally.weight = Math.max(tally.weight, weight);
      tally.count += times;
    });
  }
  for (const tally of tallies.values()) tally.weight *= (tally.count * ceiling) / (tally.count + ceiling - 1);
  return tallies;
}

export function eachFeature(
  text: string,
  visit: (feature: FeatureKey, weight: number, word: Word) => void,
): void {
  let previous: Word | undefined;
  for (const word of wordsOf(text.slice(0, MAX_TEXT_LENGTH))) {
    const { term } = word;
    visit(term.key, weightOf(term), word);
    if (previous && isPhrase(text, previous, word))
      visit(hashOfPair(previous.term.key, term.key), PHRASE_WEIGHT, word);
    previous = word;
  }
}

export function stemOf(feature: FeatureKey, { key, kind, stem }: Term): string | undefined {
  return feature === key && kind === 'word' ? stem : undefined;
}

function isPhrase(text: string, first: Word, second: Word): boolean {
  if (first.term.kind !== 'word' || second.term.kind !== 'word') return false;
  return second.start - first.end < 2 || !/[,.;:!?]\s/.test(text.slice(first.end, second.start));
}

function weightOf({ kind, isWeak }: Term): number {
  if (kind === 'character') return isWeak ? WEAK_CHARACTER_WEIGHT : CHARACTER_WEIGHT;
  return (kind === 'pair' ? PAIR_WEIGHT : 1) * (isWeak ? WEAK_WEIGHT : 1);
}
