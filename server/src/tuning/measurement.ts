import { tallyOf } from '../testing/metrics';
import type { TestRun } from '../testing/result';
import type { Count, Score } from './outcome';

/** How one set of descriptions fared. */
export interface Measurement {
  readonly round: number;
  readonly descriptions: readonly string[];
  readonly training: TestRun;
  readonly heldOut: TestRun;
  readonly overlaps: number;
}

export function scoreOf({ training, heldOut, overlaps }: Measurement): Score {
  return { training: countOf(training), heldOut: countOf(heldOut), overlaps };
}

/** Nothing is left that the model may be shown and could learn from. */
export function isFlawless({ training, overlaps }: Measurement): boolean {
  return overlaps === 0 && isPerfect(countOf(training));
}

/**
 * The held-out cases decide. Training cases break a tie only once those have improved or cannot,
 * as a rewrite that fixes just what it was shown has learnt nothing.
 */
export function isBetter(candidate: Measurement, best: Measurement, start: Measurement): boolean {
  const [challenger, holder] = [scoreOf(candidate), scoreOf(best)];
  if (challenger.heldOut.passed !== holder.heldOut.passed)
    return challenger.heldOut.passed > holder.heldOut.passed;
  const trainingGain = challenger.training.passed - holder.training.passed;
  if (challenger.overlaps !== holder.overlaps)
    return challenger.overlaps < holder.overlaps && trainingGain >= 0;
  return (
    trainingGain > 0 && (isPerfect(holder.heldOut) || holder.heldOut.passed > countOf(start.heldOut).passed)
  );
}

function countOf({ results }: TestRun): Count {
  const { passed, total } = tallyOf(results);
  return { passed, total };
}

function isPerfect({ passed, total }: Count): boolean {
  return passed === total;
}
