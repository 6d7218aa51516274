const SLOT_BITS = 19;
const SLOT_MASK = 2 ** SLOT_BITS - 1;

/** Finds tokens in a packed vocabulary. A `Map` of its 200,000 tokens would take ten times as long to fill. */
export class TokenRanks {
  /** Open addressing. Each slot holds where a token's bytes start, or 0. */
  private readonly slots = new Int32Array(SLOT_MASK + 1);

  constructor(private readonly packed: Uint8Array) {
    for (let start = 1; start < packed.length;) {
      const end = start + (packed[start - 1] ?? 0);
      let slot = slotOf(packed, start, end);
      while (this.slots[slot]) slot = (slot + 1) & SLOT_MASK;
      this.slots[slot] = start;
      start = end + 1;
    }
  }

  /** Lower for a token that is merged earlier; infinite when the bytes are no token. */
  rankOf(bytes: Uint8Array, start: number, end: number): number {
    const { packed, slots } = this;
    const length = end - start;
    for (let slot = slotOf(bytes, start, end), token; (token = slots[slot]); slot = (slot + 1) & SLOT_MASK) {
      if (packed[token - 1] !== length) continue;
      let same = 0;
      while (same < length && packed[token + same] === bytes[start + same]) same++;
      if (same === length) return token;
    }
    return Infinity;
  }
}

/** By FNV-1a. */
function slotOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x01000193);
  return (hash ^ (hash >>> SLOT_BITS)) & SLOT_MASK;
}
