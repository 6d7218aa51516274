const NONE: number[] = [];

/** The passages that have one feature, each known by a small number, with the feature's weight in each. */
export class Postings {
  slots: number[] = NONE;
  private weights: number[] = NONE;

  add(slot: number, weight: number): void {
    // Most features have one passage, and a first `push` would reserve room for seventeen.
    if (this.slots === NONE) {
      this.slots = [slot];
      this.weights = [weight];
      return;
    }
    this.slots.push(slot);
    this.weights.push(weight);
  }

  remove(slot: number): void {
    const at = this.slots.indexOf(slot);
    this.slots.splice(at, 1);
    this.weights.splice(at, 1);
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

/** Hands out small numbers, and takes them back. */
export class Slots {
  private readonly free: number[] = [];
  private count = 0;
  private sums = new Float64Array(0);

  take(): number {
    return this.free.pop() ?? this.count++;
  }

  release(slot: number): void {
    this.free.push(slot);
  }

  /** A number for each slot: zero at first, then as the caller left it. */
  scratch(): Float64Array {
    if (this.sums.length < this.count) this.sums = new Float64Array(Math.ceil(this.count * 1.25));
    return this.sums;
  }
}
