import { setFlagsFromString } from 'node:v8';

const SHORT_RUN_FLAGS = [
  // Nearly all that is read stays in use, so early collections only copy it about.
  '--semi-space-growth-factor=16',
  // The files of skills that have been checked would else pile up until the end.
  '--heap-growing-percent=25',
  // Quick machine code at once, and the slow optimiser only for what stays hot.
  '--always-sparkplug',
  '--no-regexp-tier-up',
  '--interrupt-budget=600000',
  '--no-turbo-inlining',
];

/** V8's defaults suit a server; a check ends before they pay off. Later versions have other flags. */
export function tuneForShortRun(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString(SHORT_RUN_FLAGS.join(' '));
}
