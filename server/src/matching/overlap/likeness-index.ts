import { Postings, Slots } from '../postings';
import type { Profile } from './profile';

/** A word that so many cards use is boilerplate. It also bounds the work for each card. */
const MAX_HOLDERS = 512;
/** In a handful of skills, a word that all have can still be a rare one. */
const IMAGINED_CARDS = 20;

export interface Alike<Item> {
  readonly item: Item;
  /** The cosine of the two cards' words, each weighed by its rarity. */
  readonly likeness: number;
}

class WordPostings extends Postings {
  rarity = 0;

  constructor(readonly key: string) {
    super();
  }
}

interface Row {
  readonly slot: number;
  readonly postings: readonly WordPostings[];
  readonly weights: readonly number[];
}

/**
 * Finds the cards that use the same rare words as a given one, without looking at the rest. Rarity moves
 * in coarse steps, so an edit seldom changes any, and then only cards with that word are measured anew.
 */
export class LikenessIndex<Item extends { readonly profile: Profile }> {
  private readonly postings = new Map<string, WordPostings>();
  private readonly slots = new Slots();
  private readonly rows = new Map<Item, Row>();
  private readonly itemBySlot: Item[] = [];
  private readonly lengthBySlot: number[] = [];
  private readonly recounted = new Set<WordPostings>();
  private readonly unmeasured = new Set<Item>();
  /** Zero until the first `settle`, which weighs and measures everything. */
  private scale = 0;

  add(item: Item): void {
    const slot = this.slots.take();
    const row = { slot, postings: [] as WordPostings[], weights: [] as number[] };
    item.profile.weights.forEach((weight, key) => {
      let postings = this.postings.get(key);
      if (!postings) this.postings.set(key, (postings = new WordPostings(key)));
      postings.add(slot, weight);
      row.postings.push(postings);
      row.weights.push(weight);
      if (this.scale > 0) this.recounted.add(postings);
    });
    this.rows.set(item, row);
    this.itemBySlot[slot] = item;
    this.unmeasured.add(item);
  }

  remove(item: Item): void {
    const row = this.rows.get(item);
    if (!row) return;
    this.rows.delete(item);
    this.slots.release(row.slot);
    for (const postings of row.postings) {
      postings.remove(row.slot);
      if (postings.slots.length === 0) this.postings.delete(postings.key);
      this.recounted.add(postings);
    }
  }

  /** Call after changes, before reading anything. */
  settle(): void {
    const scale = roundedDown(this.rows.size + IMAGINED_CARDS);
    for (const postings of scale === this.scale ? this.recounted : this.postings.values())
      this.reweigh(postings, scale);
    for (const item of this.unmeasured) this.measure(item);
    this.scale = scale;
    this.recounted.clear();
    this.unmeasured.clear();
  }

  rarityOf(key: string): number {
    return this.postings.get(key)?.rarity ?? 0;
  }

  /** The other items that are at least that alike, nearest first. */
  alike(item: Item, least: number): Alike<Item>[] {
    const row = this.rows.get(item);
    if (!row) return [];
    const { lengthBySlot, itemBySlot } = this;
    const sums = this.slots.scratch();
    const touched: number[] = [];
    row.postings.forEach((postings, at) => {
      if (postings.rarity > 0)
        postings.addTo(sums, (row.weights[at] ?? 0) * postings.rarity * postings.rarity, touched);
    });
    const length = lengthBySlot[row.slot] ?? 1;
    const found: Alike<Item>[] = [];
    for (let at = 0; at < touched.length; at++) {
      const slot = touched[at] ?? 0;
      // Rounded, so that it is the same from either side.
      const likeness = Math.fround((sums[slot] ?? 0) / (length * (lengthBySlot[slot] ?? 1)));
      if (likeness >= least && slot !== row.slot) found.push({ item: itemBySlot[slot] ?? item, likeness });
      sums[slot] = 0;
    }
    return found.sort((a, b) => b.likeness - a.likeness);
  }

  private reweigh(postings: WordPostings, scale: number): void {
    // A word that only the two of a pair have must not count for less than those that only one has.
    const holders = roundedDown(Math.max(2, postings.slots.length));
    const rarity = holders >= MAX_HOLDERS ? 0 : Math.log(1 + scale / holders);
    if (rarity === postings.rarity) return;
    postings.rarity = rarity;
    if (this.scale === 0) return;
    for (const slot of postings.slots) {
      const item = this.itemBySlot[slot];
      if (item) this.unmeasured.add(item);
    }
  }

  private measure(item: Item): void {
    const row = this.rows.get(item);
    if (!row) return;
    const squares = row.postings.reduce(
      (sum, { rarity }, at) => sum + (rarity * (row.weights[at] ?? 0)) ** 2,
      0,
    );
    this.lengthBySlot[row.slot] = Math.sqrt(squares);
  }
}

/** To a power of two. */
function roundedDown(count: number): number {
  return 1 << (31 - Math.clz32(count));
}
