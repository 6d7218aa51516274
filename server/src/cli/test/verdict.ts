import type { Comparison } from '../../history/comparison';
import { isRouted, metricsOf } from '../../testing/metrics';
import { percent } from '../../testing/report/figures';
import type { CaseResult, TestRun } from '../../testing/result';
import { exitCodeOfComparison } from '../against';
import { EXIT } from '../terminal';
import type { TestFlags } from './flags';

export interface Findings {
  readonly run: TestRun;
  readonly comparison?: Comparison;
}

interface Verdict {
  readonly exitCode: number;
  readonly notes: readonly string[];
}

/** What could not be measured outranks what failed. */
export function verdictOn({ run, comparison }: Findings, { minPrecision, minRecall }: TestFlags): Verdict {
  const { results, isCancelled } = run;
  const { passed, failed, errored, precision, recall } = metricsOf(results);
  const gates = [gate('Precision', precision, minPrecision), gate('Recall', recall, minRecall)].filter(
    (verdict) => verdict !== undefined,
  );
  // Any miss lowers precision or recall, so a gate means nothing unless it speaks for the misses.
  const isGated = (result: CaseResult): boolean =>
    gates.length > 0 && isRouted(result) && result.routing.areArgumentsRight !== false;
  const verdicts: Verdict[] = [...gates];
  const add = (exitCode: number, ...notes: string[]): number => verdicts.push({ exitCode, notes });
  if (comparison) add(exitCodeOfComparison(comparison));
  else if (results.some((result) => result.status === 'failed' && !isGated(result))) add(EXIT.failed);
  if (errored > 0) add(EXIT.unusable, `Cases that could not be measured: ${errored}.`);
  if (isCancelled) add(EXIT.unusable, 'The run was cancelled.');
  else if (passed + failed + errored === 0)
    add(
      EXIT.fine,
      `Nothing was measured: ${results.length > 0 ? 'every case was skipped' : 'this shard has no case'}.`,
    );
  return {
    exitCode: Math.max(EXIT.fine, ...verdicts.map(({ exitCode }) => exitCode)),
    notes: verdicts.flatMap(({ notes }) => notes),
  };
}

function gate(name: string, measured: number | null, minimum: number | undefined): Verdict | undefined {
  if (minimum === undefined) return undefined;
  if (measured === null)
    return {
      exitCode: EXIT.unusable,
      notes: [`${name} could not be measured: no decided routing case bears on it.`],
    };
  const isMet = measured >= minimum;
  const note = `${name} is ${percent(measured)}, which ${isMet ? 'meets' : 'is below'} the minimum of ${percent(minimum)}.`;
  return { exitCode: isMet ? EXIT.fine : EXIT.failed, notes: [note] };
}
