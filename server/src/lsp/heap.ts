import { setFlagsFromString } from 'node:v8';

// V8 would let the heap grow to four times what is in use, which in a large project is a gigabyte.
const USUAL = '--heap-growing-percent=20 --semi-space-growth-factor=2';
const TIGHT = '--heap-growing-percent=10 --semi-space-growth-factor=1';

/** Tight limits delay the lens, so they are only for a project that is, or may turn out, very large. */
export function limitHeap(isTight: boolean): void {
  setFlagsFromString(isTight ? TIGHT : USUAL);
}
