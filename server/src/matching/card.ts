import { oneLine } from '../base/one-line';
import { clausesOf, type Clauses } from './clauses';

/** What a model is shown of one skill. */
export interface Card {
  readonly name: string;
  readonly description: string;
  /** When to use it, and when not. */
  readonly usage?: readonly string[];
  readonly disallowed?: readonly string[];
  readonly examples?: readonly { readonly query: string; readonly use: boolean }[];
  /** Breaks ties between cards of one name. */
  readonly location?: string;
}

/** Embedding models read a few hundred tokens, and some endpoints refuse more. */
const MAX_MEANING_BYTES = 1200;

/** Covers description, `usage` and `disallowed`. The claims start with the description's. */
export function clausesOfCard({ description, usage = [], disallowed = [] }: Card): Clauses {
  const { claims, refusals } = clausesOf(description);
  return { claims: [claims, ...usage].join('. '), refusals: [refusals, ...disallowed].join('. ') };
}

/** What an embedding model is given. Such models overlook a "not", so refusals are left out. */
export function meaningOfCard(card: Card): string {
  return meaningOf(`${card.name.replace(/[-_]/g, ' ')}: ${clausesOfCard(card).claims}`);
}

export function meaningOf(text: string): string {
  const plain = oneLine(text);
  return plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(MAX_MEANING_BYTES)).read);
}

/** The same for every copy of a card. */
export function wordingOf({ name, description, usage, disallowed, examples }: Card): string {
  return JSON.stringify([
    name,
    description,
    usage,
    disallowed,
    examples?.map(({ query, use }) => [query, use]),
  ]);
}

export function byIdentity(a: Card, b: Card): number {
  const [first, second] = a.name === b.name ? [a.location ?? '', b.location ?? ''] : [a.name, b.name];
  return first < second ? -1 : Number(first > second);
}
