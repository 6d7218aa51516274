import * as l10n from '@vscode/l10n';
import type { CaseResult, TestRun } from '../testing/result';
import { groupBy } from '../base/group-by';
import type { Count, Score } from './improvement';

/** The test results for one set of descriptions. */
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

/** No training case fails, and no overlap is left. */
export function hasNothingToFix({ training, overlaps }: Measurement): boolean {
  return overlaps === 0 && isPerfect(countOf(training));
}

/**
 * The held-out cases decide. Training cases break a tie only once those have improved or cannot,
 * as a rewrite that fixes just what it was shown has learnt nothing.
 */
export function isBetter(candidate: Measurement, best: Measurement, start: Measurement): boolean {
  const [newScore, bestScore] = [scoreOf(candidate), scoreOf(best)];
  if (newScore.heldOut.passed !== bestScore.heldOut.passed)
    return newScore.heldOut.passed > bestScore.heldOut.passed;
  const trainingGain = newScore.training.passed - bestScore.training.passed;
  if (newScore.overlaps !== bestScore.overlaps)
    return newScore.overlaps < bestScore.overlaps && trainingGain >= 0;
  return (
    trainingGain > 0 &&
    (isPerfect(bestScore.heldOut) || bestScore.heldOut.passed > countOf(start.heldOut).passed)
  );
}

/** No rewritten skill may pass fewer of its cases: in an overlap, each side is the other's rival. */
export function ownRegression(candidate: Measurement, start: Measurement): string | undefined {
  const passesOf = ({ training, heldOut }: Measurement): Map<string, CaseResult[]> =>
    groupBy(
      [...training.results, ...heldOut.results].filter(({ status }) => status === 'passed'),
      (result) => result.case.skill,
    );
  const after = passesOf(candidate);
  const [loser] =
    [...passesOf(start)].find(([skill, { length }]) => (after.get(skill)?.length ?? 0) < length) ?? [];
  return loser && l10n.t('Fewer tests of {0} would pass.', loser);
}

function countOf({ results }: TestRun): Count {
  return { passed: results.filter(({ status }) => status === 'passed').length, total: results.length };
}

function isPerfect({ passed, total }: Count): boolean {
  return passed === total;
}
