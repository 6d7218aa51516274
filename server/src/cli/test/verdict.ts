import type { Comparison } from '../../testing/compare/comparison';
import { isRouted, metricsOf, type Tally } from '../../testing/metrics';
import { percent } from '../../testing/report/figures';
import type { CaseResult, TestRun } from '../../testing/result';
import { exitCodeOfComparison, noteOnComparison } from '../against';
import { EXIT } from '../terminal';
import type { TestFlags } from './flags';

export interface TestResults {
  readonly run: TestRun;
  readonly comparison?: Comparison;
}

interface Verdict {
  readonly exitCode: number;
  readonly note?: string;
}

/** What could not be measured outranks what failed. */
export function verdictOn(
  { run, comparison }: TestResults,
  { minPrecision, minRecall }: TestFlags,
): { exitCode: number; notes: string[] } {
  const metrics = metricsOf(run.results);
  const gates = [
    ...gate('Precision', metrics.precision, minPrecision),
    ...gate('Recall', metrics.recall, minRecall),
  ];
  const verdicts: Verdict[] = [
    comparison
      ? { exitCode: exitCodeOfComparison(comparison), note: noteOnComparison(comparison) }
      : { exitCode: exitCodeOfCases(run, gates.length > 0) },
    ...gates,
    ...gaps(run, metrics),
  ];
  return {
    exitCode: Math.max(...verdicts.map(({ exitCode }) => exitCode)),
    notes: verdicts.flatMap(({ note }) => note ?? []),
  };
}

/** Any miss lowers precision or recall, so a gate means nothing unless it speaks for the misses. */
function exitCodeOfCases({ results }: TestRun, hasGate: boolean): number {
  const isMiss = (result: CaseResult): boolean =>
    isRouted(result) && result.routing.areArgumentsRight !== false;
  return results.some((result) => result.status === 'failed' && !(hasGate && isMiss(result)))
    ? EXIT.failed
    : EXIT.fine;
}

function gate(name: string, measured: number | null, minimum: number | undefined): Verdict[] {
  if (minimum === undefined) return [];
  if (measured === null)
    return [
      {
        exitCode: EXIT.unusable,
        note: `${name} could not be measured: no decided routing case bears on it.`,
      },
    ];
  const isMet = measured >= minimum;
  const note = `${name} is ${percent(measured)}, which ${isMet ? 'meets' : 'is below'} the minimum of ${percent(minimum)}.`;
  return [{ exitCode: isMet ? EXIT.fine : EXIT.failed, note }];
}

function gaps({ isCancelled }: TestRun, { total, skipped, errored }: Tally): Verdict[] {
  if (isCancelled) return [{ exitCode: EXIT.unusable, note: 'The run was cancelled.' }];
  if (errored > 0)
    return [{ exitCode: EXIT.unusable, note: `Cases that could not be measured: ${errored}.` }];
  if (skipped < total) return [];
  const reason = total > 0 ? 'every case was skipped' : 'this shard has no case';
  return [{ exitCode: EXIT.fine, note: `Nothing was measured: ${reason}.` }];
}
