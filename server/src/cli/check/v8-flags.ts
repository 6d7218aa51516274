import { setFlagsFromString } from 'node:v8';

// The files of skills that have been checked would else pile up until the end.
const COLLECT_SOON = '--heap-growing-percent=10';
// It would else grow by over 100 MiB.
const SMALL_YOUNG_GENERATION = '--semi-space-growth-factor=1';

/** Only for versions that were measured, as V8's flags come and go. */
const FLAGS_BY_NODE: Record<number, readonly string[]> = {
  20: [
    COLLECT_SOON,
    // Nearly all that is read stays in use, so early collections only copy it about.
    '--semi-space-growth-factor=16',
    // Quick machine code at once, and the slow optimiser only for what stays hot.
    '--always-sparkplug',
    '--no-regexp-tier-up',
    '--interrupt-budget=600000',
    '--no-turbo-inlining',
  ],
  22: [COLLECT_SOON],
  24: [COLLECT_SOON, SMALL_YOUNG_GENERATION],
  26: [COLLECT_SOON, SMALL_YOUNG_GENERATION],
};

/** V8's defaults suit a server; a check ends before they pay off. */
export function tuneForShortRun(): void {
  const flags = FLAGS_BY_NODE[Number.parseInt(process.versions.node)];
  if (flags) setFlagsFromString(flags.join(' '));
}
