import { areDistinct, haveStatedBoundary } from './boundary';
import type { SimilarityIndex } from './similarity-index';
import type { Profile } from './profile';

/** The search for one card stops at this many. */
export const MAX_DUPLICATES = 6;
/** A near-duplicate has at most this many words, and this share of its words, that the other lacks. */
const MAX_OWN_WORDS = 4;
const MAX_OWN_SHARE = 0.25;
/** Cards with a word in common are sorted by text, and this many on either side are compared. */
const WINDOW = 12;
/** Up to this many cards with a word are quicker to compare one by one than to sort. */
const MAX_UNSORTED = 256;

const WORD = /\p{sc=Han}|\d+|(?:(?!\p{sc=Han})[\p{L}\p{M}#+])+/gu;
const ARTICLE = /^(?:an?|the)$/;
const NUMBER = /^\d+$/;

/**
 * What tells two near-duplicates apart: nothing, a mere `label` such as a number, or what may be the
 * subject of each member of a `family`.
 */
type Difference = 'nothing' | 'label' | 'family';

interface Keyed {
  readonly key: string;
  readonly profile: Profile;
}

export interface Duplicate<Item> {
  readonly item: Item;
  /** The share of their words that both have. */
  readonly similarity: number;
  readonly isDoubtful: boolean;
}

interface Order<Item> {
  readonly items: readonly Item[];
  readonly positions: ReadonlyMap<Item, number>;
}

/**
 * Finds cards of other names that say the same, or nearly. Weighing by rarity cannot: the more of them
 * there are, the more their words look like boilerplate. Good until the index changes.
 */
export class NearDuplicates<Item extends Keyed> {
  private readonly orders = new Map<number | undefined, Order<Item>>();

  constructor(private readonly index: SimilarityIndex<Item>) {}

  of(own: Item, admits: (other: Item) => boolean): Duplicate<Item>[] {
    const found: { item: Item; similarity: number; difference: Difference }[] = [];
    const { profile } = own;
    const { words } = profile;
    // A card that lacks at most n of the words holds one of any n + 1, so the rarest will do.
    const keys = words.length > 0 ? this.index.rarestShared(own, allowanceOf(words) + 1) : [undefined];
    const promising = keys.filter((key) => this.mayHoldDuplicate(key, own));
    if (promising.length === 0) return [];
    for (const item of this.candidates(own, promising, admits)) {
      const similarity = similarityIfNear(profile, item.profile);
      const difference = similarity > 0 && differenceOf(profile, item.profile);
      if (difference && found.push({ item, similarity, difference }) === MAX_DUPLICATES) break;
    }
    // A few may be versions of a product, or siblings. Many are a template that was never filled in.
    const areFew = found.length < MAX_DUPLICATES;
    const doubtful: Difference = areFew ? 'label' : 'family';
    return found
      .filter(({ difference }) => !areFew || difference !== 'family')
      .map(({ item, similarity, difference }) => ({ item, similarity, isDoubtful: difference === doubtful }));
  }

  /** A quick test, as most cards have none. */
  private mayHoldDuplicate(key: number | undefined, own: Item): boolean {
    if (this.orders.has(key)) return true;
    const holders = this.index.itemsWith(key);
    return (
      holders.length > MAX_UNSORTED ||
      holders.some(
        (item) =>
          similarityIfNear(own.profile, item.profile) > 0 && item.profile.card.name !== own.profile.card.name,
      )
    );
  }

  private *candidates(
    own: Item,
    keys: readonly (number | undefined)[],
    admits: (other: Item) => boolean,
  ): Generator<Item> {
    const { card } = own.profile;
    const seen = new Set<Item>();
    for (const key of keys) {
      const { items, positions } = this.orderOf(key);
      for (const step of [1, -1]) {
        let left = WINDOW;
        for (let at = (positions.get(own) as number) + step; left > 0 && items[at]; at += step) {
          const item = items[at] as Item;
          if (item.profile.card.name === card.name || !admits(item)) continue;
          left--;
          if (!seen.has(item)) yield item;
          seen.add(item);
        }
      }
    }
  }

  private orderOf(key: number | undefined): Order<Item> {
    let order = this.orders.get(key);
    if (!order) {
      const items = this.index.itemsWith(key).sort(alphabetically);
      this.orders.set(key, (order = { items, positions: new Map(items.map((item, at) => [item, at])) }));
    }
    return order;
  }
}

function alphabetically(a: Keyed, b: Keyed): number {
  const [first, second] = [a.profile.claims, b.profile.claims];
  return (first === second ? a.key < b.key : first < second) ? -1 : 1;
}

function allowanceOf(words: readonly number[]): number {
  return Math.min(MAX_OWN_WORDS, Math.floor(words.length * MAX_OWN_SHARE));
}

/** Zero unless each has few words that the other lacks. */
function similarityIfNear({ words: a }: Profile, { words: b }: Profile): number {
  if (Math.abs(a.length - b.length) > MAX_OWN_WORDS) return 0;
  const allowance = allowanceOf(a);
  let own = 0;
  for (let at = 0; at < a.length; at++) if (!b.includes(a[at] as number) && ++own > allowance) return 0;
  const shared = a.length - own;
  return b.length - shared > allowanceOf(b) ? 0 : (shared + 1) / (b.length + own + 1);
}

/** Undefined when the difference is one that a model can choose by. */
function differenceOf(a: Profile, b: Profile): Difference | undefined {
  if (namesOwnWord(a, b) || namesOwnWord(b, a)) return undefined;
  const [first, second] = [spellingOf(a.claims), spellingOf(b.claims)];
  const isSameRefusal = spellingOf(a.refusals).join() === spellingOf(b.refusals).join();
  // Identical text is a duplicate whatever the names are.
  if (isSameRefusal && first.join() === second.join()) return 'nothing';
  if (a.words.length === 0 || haveStatedBoundary(a, b)) return undefined;
  const saysNoMore = (x: string[], y: string[]): boolean => isSubsequence(x, y) || isSubsequence(y, x);
  if (namesSmallWord(a, first, second) || namesSmallWord(b, second, first)) return undefined;
  if (saysNoMore(first, second)) return 'nothing';
  if (saysNoMore(withoutNumbers(first), withoutNumbers(second))) return 'label';
  if (areDistinct(a, b)) return undefined;
  return areOneFamily(a, b) ? 'family' : 'label';
}

/** A word of the name is in its own description only, as "python" for `queue-py`. */
function namesOwnWord({ name, words }: Profile, other: Profile): boolean {
  return name.some(
    ({ key, stem }) => words.includes(key) && !other.words.includes(key) && !NUMBER.test(stem),
  );
}

/** The same for stop words, as in `sign-in` and `sign-out`. */
function namesSmallWord({ nameParts }: Profile, own: readonly string[], other: readonly string[]): boolean {
  return withoutNumbers(nameParts).some((part) => own.includes(part) && !other.includes(part));
}

function areOneFamily(a: Profile, b: Profile): boolean {
  const [first, second] = [withoutNumbers(spellingOf(a.card.name)), withoutNumbers(spellingOf(b.card.name))];
  return first.join() !== second.join() && first.some((part) => second.includes(part));
}

/** Keeps stop words, since "on" and "off" may be the whole difference. */
function spellingOf(text: string): string[] {
  return (text.normalize('NFKC').toLowerCase().match(WORD) ?? []).filter((word) => !ARTICLE.test(word));
}

function withoutNumbers(words: readonly string[]): string[] {
  return words.filter((word) => !NUMBER.test(word));
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((matched, word) => matched + Number(word === part[matched]), 0) === part.length;
}
