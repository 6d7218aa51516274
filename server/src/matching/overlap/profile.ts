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
  /** Of name and claims: by the key and the notion of each term. */
  readonly weights: ReadonlyMap<string, number>;
  readonly name: readonly Term[];
  /** The name as written, cut at its hyphens. */
  readonly nameParts: readonly string[];
  /** The words of the name that the description bears out, unlike a brand or a nickname. */
  readonly subjects: readonly Term[];
}

export function profileOf(card: Card): Profile {
  const { claims, refusals } = clausesOfCard(card);
  const weights = new Map<string, number>();
  const count = (key: string, weight: number): void => {
    // Each repetition closes a part of the gap to the ceiling.
    const before = weights.get(key) ?? 0;
    weights.set(key, before + Math.max(0, weight - before / REPETITION_CEILING));
  };
  const add = (term: Term): void => {
    count(term.key, weightOf(term));
    if (term.notion) count(term.notion, weightOf(term) * NOTION_WEIGHT);
  };
  termsOf(claims).forEach(add);
  const name = termsOf(card.name.slice(0, MAX_TEXT_LENGTH)).filter(({ kind }) => kind !== 'character');
  const subjects = name.filter(({ key, isWeak }) => !isWeak && weights.has(key));
  // The name counts twice.
  for (const term of [...name, ...name]) add(term);
  return {
    card,
    claims,
    refusals,
    weights,
    name,
    nameParts: [...new Set(card.name.toLowerCase().split(/[-_ ]/))],
    subjects,
  };
}

function weightOf({ isWeak, kind }: Term): number {
  return (isWeak ? WEAK_WEIGHT : 1) * (kind === 'character' ? CHARACTER_WEIGHT : 1);
}

/** By that word or a kindred one. */
export function speaksOf({ weights }: Profile, { key, notion }: Term): boolean {
  return weights.has(key) || (notion !== undefined && weights.has(notion));
}
