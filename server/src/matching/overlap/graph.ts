import { Postings, Slots } from '../postings';
import type { Profile } from './profile';

/** Less alike than this, two cards are not neighbours. */
const MIN_LIKENESS = 0.15;
/** A word that so many cards use is boilerplate. It also bounds the work for each card. */
const MAX_HOLDERS = 512;
/** In a handful of skills, a word that all have can still be a rare one. */
const IMAGINED_CARDS = 20;

export interface Vertex {
  readonly profile: Profile;
  /** The cosine with each neighbour. */
  readonly neighbours: Map<Vertex, number>;
}

interface Placed extends Vertex {
  readonly slot: number;
  length: number;
}

class WordPostings extends Postings {
  rarity = 0;
}

/**
 * Links cards that use the same rare words. Rarity moves in coarse steps, so an edit seldom changes any,
 * and only the cards with such a word are linked anew. The result is the same as a fresh build's.
 */
export class LikenessGraph {
  private readonly postings = new Map<string, WordPostings>();
  private readonly slots = new Slots();
  private readonly vertices = new Map<number, Placed>();
  private readonly recounted = new Set<WordPostings>();
  private readonly stale = new Set<Placed>();
  private scale = 0;

  add(profile: Profile): Vertex {
    const vertex: Placed = { profile, neighbours: new Map(), slot: this.slots.take(), length: 0 };
    this.vertices.set(vertex.slot, vertex);
    this.stale.add(vertex);
    for (const [key, weight] of profile.weights) {
      let postings = this.postings.get(key);
      if (!postings) this.postings.set(key, (postings = new WordPostings()));
      postings.add(vertex.slot, weight);
      this.recounted.add(postings);
    }
    return vertex;
  }

  remove(removed: Vertex): void {
    const vertex = removed as Placed;
    unlink(vertex);
    this.vertices.delete(vertex.slot);
    this.stale.delete(vertex);
    this.slots.release(vertex.slot);
    for (const key of vertex.profile.weights.keys()) {
      const postings = this.postings.get(key);
      if (!postings) continue;
      postings.remove(vertex.slot);
      if (postings.slots.length === 0) this.postings.delete(key);
      this.recounted.add(postings);
    }
  }

  /** Call after changes, before reading anything. */
  settle(): void {
    if (this.recounted.size === 0) return;
    this.reweigh();
    for (const vertex of this.stale) {
      unlink(vertex);
      let squares = 0;
      for (const [key, weight] of vertex.profile.weights) squares += (weight * this.rarityOf(key)) ** 2;
      vertex.length = Math.sqrt(squares);
    }
    for (const vertex of this.stale) {
      for (const [other, likeness] of this.likenessesOf(vertex, MIN_LIKENESS)) {
        vertex.neighbours.set(other, likeness);
        other.neighbours.set(vertex, likeness);
      }
    }
    this.stale.clear();
  }

  readonly rarityOf = (key: string): number => this.postings.get(key)?.rarity ?? 0;

  /** The other cards that are at least that alike, found through the words they share. */
  likenessesOf(vertex: Vertex, least: number): [Vertex, number][] {
    const sums = this.slots.scratch();
    const touched: number[] = [];
    for (const [key, weight] of vertex.profile.weights) {
      const postings = this.postings.get(key);
      if (postings?.rarity) postings.addTo(sums, weight * postings.rarity ** 2, touched);
    }
    const found: [Vertex, number][] = [];
    for (const slot of touched) {
      const other = this.vertices.get(slot);
      // Rounded, so that it is the same from either side.
      const likeness = Math.fround((sums[slot] ?? 0) / ((vertex as Placed).length * (other?.length ?? 1)));
      if (other && other !== vertex && likeness >= least) found.push([other, likeness]);
      sums[slot] = 0;
    }
    return found;
  }

  private reweigh(): void {
    const scale = roundedDown(this.vertices.size + IMAGINED_CARDS);
    for (const postings of scale === this.scale ? this.recounted : this.postings.values()) {
      // A word that only the two of a pair have must not outweigh those that only one has.
      const holders = roundedDown(Math.max(2, postings.slots.length));
      const rarity = holders >= MAX_HOLDERS ? 0 : Math.log(1 + scale / holders);
      if (rarity === postings.rarity) continue;
      postings.rarity = rarity;
      if (this.stale.size === this.vertices.size) continue;
      for (const slot of postings.slots) {
        const vertex = this.vertices.get(slot);
        if (vertex) this.stale.add(vertex);
      }
    }
    this.scale = scale;
    this.recounted.clear();
  }
}

/** To a power of two. */
function roundedDown(count: number): number {
  return 2 ** Math.floor(Math.log2(count));
}

function unlink(vertex: Vertex): void {
  for (const other of vertex.neighbours.keys()) other.neighbours.delete(vertex);
  vertex.neighbours.clear();
}
