import { clausesOfCard, type Card } from '../card';
import { MAX_TEXT_LENGTH } from '../clauses';
import { termsOf, type Term } from '../words';

const REPETITION_CEILING = 3;
const WEAK_WEIGHT = 0.5;
const CHARACTER_WEIGHT = 0.35;
const NOTION_WEIGHT = 0.5;

/** One card as overlap reads it, whatever other cards there are. */
export interface Profile {
  readonly card: Card;
  readonly claims: string;
  readonly refusals: string;
  readonly isChinese: boolean;
  /** Of the claims, in order. */
  readonly terms: readonly Term[];
  /** The keys of the words in the claims, once each. */
  readonly words: readonly number[];
  /** The key and the notion of each term in name and claims, once each. */
  readonly keys: readonly number[];
  /** One for each key. */
  readonly weights: readonly number[];
  readonly name: readonly Term[];
  /** The name as written, cut at its hyphens. */
  readonly nameParts: readonly string[];
  /** The words of the name that the description bears out, unlike a brand or a nickname. */
  readonly subjects: readonly Term[];
}

export function profileOf(card: Card): Profile {
  const { claims, refusals } = clausesOfCard(card);
  const keys: number[] = [];
  const weights: number[] = [];
  const terms = termsOf(claims);
  const words = tally(terms, keys, weights);
  const name = termsOf(card.name.slice(0, MAX_TEXT_LENGTH)).filter(({ kind }) => kind !== 'character');
  const subjects = name.filter((term) => !term.isWeak && speaksOf({ keys }, term));
  // The name counts twice.
  tally(name.concat(name), keys, weights);
  const nameParts = [...new Set(card.name.toLowerCase().split(/[-_ ]/))];
  const isChinese = /^[^]{0,60}[\u4e00-\u9fff]{4}/.test(claims);
  return { card, claims, refusals, isChinese, terms, words, keys, weights, name, nameParts, subjects };
}

/** By that word or a kindred one. */
export function speaksOf({ keys }: Pick<Profile, 'keys'>, { key, notion }: Term): boolean {
  return keys.includes(key) || (notion !== 0 && keys.includes(notion));
}

export function weightIn({ keys, weights }: Profile, key: number): number {
  const at = keys.indexOf(key);
  return at < 0 ? 0 : (weights[at] as number);
}

/** Returns the keys of the words that are new. */
function tally(terms: readonly Term[], keys: number[], weights: number[]): number[] {
  const words: number[] = [];
  for (let at = 0; at < terms.length; at++) {
    const { key, notion, isWeak, kind } = terms[at] as Term;
    const weight = (isWeak ? WEAK_WEIGHT : 1) * (kind === 'character' ? CHARACTER_WEIGHT : 1);
    const known = keys.length;
    count(key, weight, keys, weights);
    if (keys.length > known && kind !== 'character') words.push(key);
    if (notion !== 0) count(notion, weight * NOTION_WEIGHT, keys, weights);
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
