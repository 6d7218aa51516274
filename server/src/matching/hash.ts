/** FNV-1a, cut to the 30 bits that an engine keeps without boxing. Numbers are far quicker to look up than texts. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

/** Of two hashes in that order. */
export function hashOfPair(first: number, second: number): number {
  return (Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second) & 0x3fffffff;
}
