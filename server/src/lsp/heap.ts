import { setFlagsFromString } from 'node:v8';

/**
 * V8 would let the heap grow to four times what is in use, and add over 30 MiB for young objects. A tighter
 * limit delays the lens, so it is only for a very large project.
 */
export function limitHeap({ isVeryLarge }: { isVeryLarge: boolean }): void {
  setFlagsFromString(`--heap-growing-percent=${isVeryLarge ? 10 : 20} --semi-space-growth-factor=1`);
}
