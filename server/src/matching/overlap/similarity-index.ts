import { InvertedIndex, Postings } from '../inverted-index';
import type { Profile } from './profile';

/** A word that so many cards use is boilerplate. It also bounds the work for each card. */
const MAX_CARDS_PER_WORD = 512;
/** Added to the card count: among a handful of skills, a word that all have can still be rare. */
const SMOOTHING_CARDS = 20;

export interface Similar<Item> {
  readonly item: Item;
  /** The cosine of the two cards' words, each weighed by its rarity. */
  readonly similarity: number;
}

/** A profile with the rarity of its words in the index. */
export interface WeightedProfile {
  readonly profile: Profile;
  /** One for each of the profile's keys. Rarity runs from 0 to 1. */
  readonly words: readonly { readonly rarity: number }[];
  /** The length of its vector of weights times rarities. */
  readonly length: number;
}

class WordPostings extends Postings<number> {
  rarity = 0;
}

interface Row<Item> extends WeightedProfile {
  readonly item: Item;
  readonly slot: number;
  readonly words: readonly WordPostings[];
  length: number;
}

/**
 * Finds the cards that use the same rare words as a given one, without looking at the rest. Rarity moves
 * in coarse steps, so an edit seldom changes any, and then only cards with that word are measured anew.
 */
export class SimilarityIndex<Item extends { readonly profile: Profile }> {
  private readonly index = new InvertedIndex<number, WordPostings>();
  private readonly rows = new Map<Item, Row<Item>>();
  private readonly rowBySlot: Row<Item>[] = [];
  private readonly recounted = new Set<WordPostings>();
  private readonly unmeasured = new Set<Row<Item>>();
  /** Zero until the first `updateWeights`, which weighs and measures everything. */
  private scale = 0;

  add(item: Item): void {
    const { profile } = item;
    const { slot, postings: words } = this.index.add(
      profile.keys,
      profile.weights,
      (key) => new WordPostings(key),
    );
    if (this.scale > 0) for (const postings of words) this.recounted.add(postings);
    const row = { item, profile, slot, words, length: NaN };
    this.rows.set(item, row);
    this.rowBySlot[slot] = row;
    this.unmeasured.add(row);
  }

  remove(item: Item): void {
    const row = this.rows.get(item);
    if (!row) return;
    this.rows.delete(item);
    this.index.remove({ slot: row.slot, postings: row.words });
    for (const postings of row.words) this.recounted.add(postings);
  }

  /** Call after changes, before reading anything. */
  updateWeights(): void {
    const scale = roundedDown(this.rows.size + SMOOTHING_CARDS);
    const changed = scale === this.scale ? this.recounted : this.index.postings;
    changed.forEach((postings: WordPostings) => this.reweigh(postings, scale));
    this.unmeasured.forEach((row) => (row.length = lengthOf(row)));
    this.scale = scale;
    this.recounted.clear();
    this.unmeasured.clear();
  }

  rarityOf(key: number): number {
    return this.index.postings.get(key)?.rarity ?? 0;
  }

  /** Of the item's `count` rarest words, those that other items have too. */
  rarestShared(item: Item, count: number): number[] {
    const { words, profile } = this.rows.get(item) as Row<Item>;
    const rarest: WordPostings[] = [];
    // The profile's words stand among its keys in the same order.
    for (let at = 0, next = 0; next < profile.words.length; at++) {
      const postings = words[at] as WordPostings;
      if (postings.key !== profile.words[next]) continue;
      next++;
      let place = rarest.length;
      while (place > 0 && (rarest[place - 1] as WordPostings).slots.length > postings.slots.length) place--;
      if (place < count) rarest.splice(place, 0, postings);
    }
    return rarest.filter(({ slots }, at) => at < count && slots.length > 1).map(({ key }) => key);
  }

  /** The items that have the key; without one, all. */
  itemsWith(key: number | undefined): Item[] {
    if (key === undefined) return [...this.rows.keys()];
    return this.index.postings.get(key)?.slots.map((slot) => (this.rowBySlot[slot] as Row<Item>).item) ?? [];
  }

  /** The item must have been added. */
  weighed(item: Item): WeightedProfile {
    return this.rows.get(item) as WeightedProfile;
  }

  /** The other items that are at least that alike, nearest first. */
  similarTo(item: Item, least: number): Similar<Item>[] {
    const row = this.rows.get(item);
    if (!row) return [];
    const { words, profile, length } = row;
    const sums = this.index.scratch();
    for (let at = 0; at < words.length; at++) {
      const postings = words[at] as WordPostings;
      const { rarity } = postings;
      if (rarity > 0) postings.addTo(sums, (profile.weights[at] as number) * rarity * rarity);
    }
    sums[row.slot] = 0;
    const found = collect(this.rowBySlot, sums, length, least);
    sums.fill(0);
    return found.sort((a, b) => b.similarity - a.similarity);
  }

  private reweigh(postings: WordPostings, scale: number): void {
    // Counts at least two, so that a word shared by just one pair has the top rarity.
    const holders = roundedDown(Math.max(2, postings.slots.length));
    const rarity =
      holders >= MAX_CARDS_PER_WORD ? 0 : Math.log(1 + scale / holders) / Math.log(1 + scale / 2);
    if (rarity === postings.rarity) return;
    postings.rarity = rarity;
    if (this.scale === 0) return;
    for (const slot of postings.slots) this.unmeasured.add(this.rowBySlot[slot] as Row<Item>);
  }
}

function collect<Item>(
  rows: Row<Item>[],
  sums: Float64Array,
  length: number,
  least: number,
): Similar<Item>[] {
  const found: Similar<Item>[] = [];
  for (let slot = 0; slot < rows.length; slot++) {
    const sum = sums[slot] as number;
    if (sum === 0) continue;
    const row = rows[slot] as Row<Item>;
    // Rounded, so that it is the same from either side.
    const similarity = Math.fround(sum / (length * row.length));
    if (similarity >= least) found.push({ item: row.item, similarity });
  }
  return found;
}

function lengthOf({ words, profile }: WeightedProfile): number {
  return Math.sqrt(
    words.reduce((sum, { rarity }, at) => sum + (rarity * (profile.weights[at] as number)) ** 2, 0),
  );
}

/** Rounds down to a power of two. */
function roundedDown(count: number): number {
  return 1 << (31 - Math.clz32(count));
}
