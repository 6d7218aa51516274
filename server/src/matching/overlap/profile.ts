import { clausesOfCard, type Card } from '../card';
import { MAX_TEXT_LENGTH } from '../clauses';
import { termsOf, type Term } from '../words';

const REPETITION_CEILING = 3;
const WEAK_WEIGHT = 0.5;
const CHARACTER_WEIGHT = 0.35;

/** The features of one card for overlap. They do not depend on other cards. */
export interface Profile {
  readonly card: Card;
  readonly claims: string;
  readonly refusals: string;
  readonly isChinese: boolean;
  /** The terms of the claims, in order. */
  readonly terms: readonly Term[];
  /** The keys of the words in the claims, once each. */
  readonly words: readonly number[];
  /** The key of each term in name and claims, once each. */
  readonly keys: readonly number[];
  /** One for each key. */
  readonly weights: readonly number[];
  readonly name: readonly Term[];
  /** The name as written, cut at its hyphens. */
  readonly nameParts: readonly string[];
  /** The words of the name that the description has too, unlike a brand or a nickname. */
  readonly subjects: readonly Term[];
}

export function profileOf(card: Card): Profile {
  const { claims, refusals } = clausesOfCard(card);
  const keys: number[] = [];
  const weights: number[] = [];
  const terms = termsOf(claims);
  const words = tally(terms, keys, weights);
  const name = termsOf(card.name.slice(0, MAX_TEXT_LENGTH)).filter(({ kind }) => kind !== 'character');
  const isChinese = /^[^]{0,60}[\u4e00-\u9fff]{4}/.test(claims);
  const subjects = name.filter((term) => !term.isWeak && hasTerm({ keys }, term));
  // The name counts twice.
  tally(name.concat(name), keys, weights);
  const nameParts = [...new Set(card.name.toLowerCase().split(/[-_ ]/))];
  // A copy has none of the spare room that `push` leaves.
  const lists = { terms: terms.slice(), words: words.slice(), keys: keys.slice(), weights: weights.slice() };
  return {
    card,
    claims,
    refusals,
    isChinese,
    name: name.slice(),
    nameParts,
    subjects: subjects.slice(),
    ...lists,
  };
}

export function hasTerm({ keys }: Pick<Profile, 'keys'>, { key }: Term): boolean {
  return keys.includes(key);
}

export function weightIn({ keys, weights }: Profile, key: number): number {
  const at = keys.indexOf(key);
  return at < 0 ? 0 : (weights[at] as number);
}

/** Returns the keys of the words that are new. */
function tally(terms: readonly Term[], keys: number[], weights: number[]): number[] {
  const words: number[] = [];
  for (let at = 0; at < terms.length; at++) {
    const { key, isWeak, kind } = terms[at] as Term;
    const weight = (isWeak ? WEAK_WEIGHT : 1) * (kind === 'character' ? CHARACTER_WEIGHT : 1);
    const known = keys.length;
    count(key, weight, keys, weights);
    if (keys.length > known && kind !== 'character') words.push(key);
  }
  return words;
}

function count(key: number, weight: number, keys: number[], weights: number[]): void {
  const at = keys.indexOf(key);
  if (at < 0) {
    keys.push(key);
    weights.push(weight);
    return;
  }
  // Each repetition closes a part of the gap to the ceiling.
  const before = weights[at] as number;
  weights[at] = before + Math.max(0, weight - before / REPETITION_CEILING);
}
