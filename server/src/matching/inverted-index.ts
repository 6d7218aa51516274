const NONE: number[] = [];
/** Most keys have a few documents, and `push` would reserve room for seventeen more. */
const MAX_COPIED = 16;

/** The keys that only one document has mostly share their lists, as they come one after another. */
class SoleLists {
  private last: number[] = NONE;

  of(value: number): number[] {
    return this.last[0] === value ? this.last : (this.last = [value]);
  }
}

const [soleSlots, soleWeights] = [new SoleLists(), new SoleLists()];

/** The documents that have one key, by slot, with the key's weight in each. */
export class Postings<Key> {
  slots: number[] = NONE;
  private weights: number[] = NONE;

  constructor(readonly key: Key) {}

  add(slot: number, weight: number): void {
    const { slots, weights } = this;
    if (slots.length === 0) {
      this.slots = soleSlots.of(slot);
      this.weights = soleWeights.of(weight);
    } else if (slots.length < MAX_COPIED) {
      this.slots = slots.concat(slot);
      this.weights = weights.concat(weight);
    } else {
      slots.push(slot);
      weights.push(weight);
    }
  }

  remove(slot: number): void {
    const at = this.slots.indexOf(slot);
    if (this.slots.length === 1) this.slots = this.weights = NONE;
    else for (const list of [this.slots, this.weights]) list.splice(at, 1);
  }

  weightOf(slot: number): number {
    return this.weights[this.slots.indexOf(slot)] ?? 0;
  }

  addTo(sums: Float64Array, factor: number): void {
    const { slots, weights } = this;
    for (let at = 0; at < slots.length; at++) {
      const slot = slots[at] as number;
      sums[slot] = (sums[slot] as number) + factor * (weights[at] as number);
    }
  }
}

export interface IndexedDocument<List> {
  /** A small number, given to another document once this one is removed. */
  readonly slot: number;
  /** One for each of the document's keys, in their order. */
  readonly postings: readonly List[];
}

/** Weighted keys to the documents that have them. Ranking and overlap each score on top of one. */
export class InvertedIndex<Key, List extends Postings<Key>> {
  readonly postings = new Map<Key, List>();
  private readonly freeSlots: number[] = [];
  private slotCount = 0;
  private sums = new Float64Array(0);

  add(keys: readonly Key[], weights: readonly number[], create: (key: Key) => List): IndexedDocument<List> {
    const slot = this.freeSlots.pop() ?? this.slotCount++;
    const postings = keys.map((key, at) => {
      let list = this.postings.get(key);
      if (!list) this.postings.set(key, (list = create(key)));
      list.add(slot, weights[at] as number);
      return list;
    });
    return { slot, postings };
  }

  remove({ slot, postings }: IndexedDocument<List>): void {
    this.freeSlots.push(slot);
    for (const list of postings) {
      list.remove(slot);
      if (list.slots.length === 0) this.postings.delete(list.key);
    }
  }

  /** A number for each slot: zero at first, then as the caller left it. */
  scratch(): Float64Array {
    if (this.sums.length < this.slotCount) this.sums = new Float64Array(Math.ceil(this.slotCount * 1.25));
    return this.sums;
  }
}
