import { setImmediate } from 'node:timers/promises';

/** Await the returned function in a long loop: every `ms` it lets the event loop run, and then gives true. */
export function timeSlices(ms = 5): () => Promise<boolean> {
  let start = performance.now();
  return async () => {
    if (performance.now() - start < ms) return false;
    await setImmediate();
    start = performance.now();
    return true;
  };
}

let lastTurn = Promise.resolve();

/**
 * Lets one caller go on in each turn of the event loop, in the order of arrival. Await it before work that blocks:
 * Node.js accepts one connection in a turn, so a turn that serves every waiting caller starves new clients.
 */
export function ownTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => setImmediate()));
}
