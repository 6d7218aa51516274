import { MAX_TEXT_LENGTH } from './clauses';
import { hashOf, hashOfPair } from './hash';
import { wordsOf, type Term, type Word } from './words';

/** A hash of a word, phrase, notion or fragment. A rare clash is harmless. */
export type Feature = number;

export type Features = Map<Feature, number>;

const WEAK_WEIGHT = 0.8;
const CHARACTER_WEIGHT = 0.8;
const WEAK_CHARACTER_WEIGHT = 0.45;
const NOTION_WEIGHT = 0.7;
const PHRASE_WEIGHT = 0.75;
const FRAGMENT_LENGTH = 4;

/** Each text counts `times` over. A repeated feature gains less and less, up to `ceiling` times its weight. */
export function featuresOf(
  texts: readonly (readonly [text: string, times: number])[],
  ceiling: number,
): Features {
  const tallies = new Map<Feature, { weight: number; count: number }>();
  for (const [text, times] of texts) {
    eachFeature(text, (feature, weight) => {
      const tally = tallies.get(feature);
      if (!tally) return void tallies.set(feature, { weight, count: times });
      tally.weight = Math.max(tally.weight, weight);
      tally.count += times;
    });
  }
  const features: Features = new Map();
  for (const [feature, { weight, count }] of tallies)
    features.set(feature, (weight * count * ceiling) / (count + ceiling - 1));
  return features;
}

export function eachFeature(
  text: string,
  visit: (feature: Feature, weight: number, word: Word) => void,
): void {
  let previous: Word | undefined;
  for (const word of wordsOf(text.slice(0, MAX_TEXT_LENGTH))) {
    for (const [feature, weight] of featuresOfTerm(word.term)) visit(feature, weight, word);
    if (previous && isPhrase(text, previous, word))
      visit(hashOfPair(previous.term.key, word.term.key), PHRASE_WEIGHT, word);
    previous = word;
  }
}

function isPhrase(text: string, first: Word, second: Word): boolean {
  const areWords = first.term.kind === 'word' && second.term.kind === 'word';
  return areWords && !/[,.;:!?]\s/.test(text.slice(first.end, second.start));
}

function weightOf({ kind, isWeak }: Term): number {
  if (kind === 'character') return isWeak ? WEAK_CHARACTER_WEIGHT : CHARACTER_WEIGHT;
  return isWeak ? WEAK_WEIGHT : 1;
}

const featuresByTerm = new WeakMap<Term, [Feature, number][]>();

function featuresOfTerm(term: Term): [Feature, number][] {
  let features = featuresByTerm.get(term);
  if (features) return features;
  const weight = weightOf(term);
  features = [[term.key, weight]];
  if (term.notion) features.push([term.notion, weight * NOTION_WEIGHT]);
  // Fragments match across typing slips, compounds, and endings that the stemmer leaves.
  const padded = `_${term.spelling}_`;
  const count = term.kind === 'word' ? padded.length - FRAGMENT_LENGTH + 1 : 0;
  for (let at = 0; at < count; at++)
    features.push([hashOf(`#${padded.slice(at, at + FRAGMENT_LENGTH)}`), weight / Math.sqrt(count)]);
  featuresByTerm.set(term, features);
  return features;
}
