import { setImmediate } from 'node:timers/promises';

/** Await the returned function in a long loop: every `ms` it lets the event loop run, and then gives true. */
export function timeSlices(ms: number): () => Promise<boolean> {
  let start = performance.now();
  return async () => {
    if (performance.now() - start < ms) return false;
    await setImmediate();
    start = performance.now();
    return true;
  };
}
