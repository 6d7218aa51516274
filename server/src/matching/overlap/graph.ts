import { Postings, Slots } from '../postings';
import type { Profile } from './profile';

/** Less alike than this, two cards are not neighbours. */
const MIN_LIKENESS = 0.15;
/** A word that so many cards use is boilerplate. It also bounds the work for each card. */
const MAX_HOLDERS = 512;
/** In a handful of skills, a word that all have can still be a rare one. */
const IMAGINED_CARDS = 20;

export class Vertex {
  /** The cosine with each neighbour. */
  readonly neighbours = new Map<Vertex, number>();
  readonly words: { readonly postings: WordPostings; readonly weight: number }[] = [];
  length = 0;

  constructor(
    readonly profile: Profile,
    readonly slot: number,
  ) {}

  link(other: Vertex, likeness: number): void {
    this.neighbours.set(other, likeness);
    other.neighbours.set(this, likeness);
  }

  unlink(): void {
    for (const other of this.neighbours.keys()) other.neighbours.delete(this);
    this.neighbours.clear();
  }
}

class WordPostings extends Postings {
  rarity = 0;

  constructor(readonly key: string) {
    super();
  }
}

/**
 * Links cards that use the same rare words. Rarity moves in coarse steps, so an edit seldom changes any,
 * and only the cards with such a word are linked anew. The result is the same as a fresh build's.
 */
export class LikenessGraph {
  private readonly postings = new Map<string, WordPostings>();
  private readonly slots = new Slots();
  private readonly bySlot: (Vertex | undefined)[] = [];
  private readonly recounted = new Set<WordPostings>();
  private readonly stale = new Set<Vertex>();
  private size = 0;
  private scale = 0;

  add(profile: Profile): Vertex {
    const vertex = new Vertex(profile, this.slots.take());
    this.bySlot[vertex.slot] = vertex;
    this.size++;
    this.stale.add(vertex);
    profile.weights.forEach((weight, key) => {
      let postings = this.postings.get(key);
      if (!postings) this.postings.set(key, (postings = new WordPostings(key)));
      postings.add(vertex.slot, weight);
      vertex.words.push({ postings, weight });
      this.recounted.add(postings);
    });
    return vertex;
  }

  remove(vertex: Vertex): void {
    vertex.unlink();
    this.bySlot[vertex.slot] = undefined;
    this.size--;
    this.stale.delete(vertex);
    this.slots.release(vertex.slot);
    for (const { postings } of vertex.words) {
      postings.remove(vertex.slot);
      if (postings.slots.length === 0) this.postings.delete(postings.key);
      this.recounted.add(postings);
    }
  }

  /** Call after changes, before reading anything. */
  settle(): void {
    if (this.recounted.size === 0 && this.scale === this.currentScale) return;
    this.reweigh();
    for (const vertex of this.stale) {
      vertex.unlink();
      vertex.length = Math.sqrt(
        vertex.words.reduce((sum, { postings, weight }) => sum + (weight * postings.rarity) ** 2, 0),
      );
    }
    for (const vertex of this.stale)
      this.eachAlike(vertex, MIN_LIKENESS, (other, likeness) => vertex.link(other, likeness));
    this.stale.clear();
  }

  rarityOf(key: string): number {
    return this.postings.get(key)?.rarity ?? 0;
  }

  /** Visits the other cards that are at least that alike, found through the words they share. */
  eachAlike(vertex: Vertex, least: number, visit: (other: Vertex, likeness: number) => void): void {
    const sums = this.slots.scratch();
    const touched: number[] = [];
    for (const { postings, weight } of vertex.words)
      if (postings.rarity > 0) postings.addTo(sums, weight * postings.rarity * postings.rarity, touched);
    for (let at = 0; at < touched.length; at++) {
      const slot = touched[at] ?? 0;
      const other = this.bySlot[slot] ?? vertex;
      // Rounded, so that it is the same from either side.
      const likeness = Math.fround((sums[slot] ?? 0) / (vertex.length * other.length));
      if (likeness >= least && other !== vertex) visit(other, likeness);
      sums[slot] = 0;
    }
  }

  private get currentScale(): number {
    return roundedDown(this.size + IMAGINED_CARDS);
  }

  private reweigh(): void {
    const scale = this.currentScale;
    for (const postings of scale === this.scale ? this.recounted : this.postings.values()) {
      // A word that only the two of a pair have must not count for less than those that only one has.
      const holders = roundedDown(Math.max(2, postings.slots.length));
      const rarity = holders >= MAX_HOLDERS ? 0 : Math.log(1 + scale / holders);
      if (rarity === postings.rarity) continue;
      postings.rarity = rarity;
      if (this.stale.size === this.size) continue;
      for (const slot of postings.slots) {
        const vertex = this.bySlot[slot];
        if (vertex) this.stale.add(vertex);
      }
    }
    this.scale = scale;
    this.recounted.clear();
  }
}

/** To a power of two. */
function roundedDown(count: number): number {
  return 2 ** (31 - Math.clz32(count));
}
