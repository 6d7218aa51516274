import { percent, plural } from '../base/labels';
import { isRouted, metricsOf, type Tally } from '../testing/metrics';
import type { TestResults } from './tests';
import type { CaseResult, ComparedCase, Comparison, Status, TestRun } from './types';

interface RunVerdict {
  readonly status: Exclude<Status, 'skipped'>;
  /** What the counts alone do not tell. */
  readonly notes: readonly string[];
}

/** Whether a run passes as a whole. What could not be measured outranks what failed. */
export function verdictOn(
  { run, comparison }: TestResults,
  { minPrecision, minRecall }: { minPrecision?: number; minRecall?: number } = {},
): RunVerdict {
  const metrics = metricsOf(run.results);
  const gates = [
    ...gate('Precision', metrics.precision, minPrecision),
    ...gate('Recall', metrics.recall, minRecall),
  ];
  const parts = [
    comparison ? ofComparison(comparison) : ofCases(run, gates.length > 0),
    ...gates,
    ...gaps(run, metrics),
    ...doubtsIn(metrics),
  ];
  const worst = (['errored', 'failed'] as const).find((bad) => parts.some(({ status }) => status === bad));
  return { status: worst ?? 'passed', notes: parts.flatMap(({ notes }) => notes) };
}

/** Any miss lowers precision or recall, so with a gate the misses do not also fail one by one. */
function ofCases({ results }: TestRun, hasGate: boolean): RunVerdict {
  const isMiss = (result: CaseResult): boolean =>
    isRouted(result) && result.routing.areArgumentsRight !== false;
  const hasFailed = results.some((result) => result.status === 'failed' && !(hasGate && isMiss(result)));
  return { status: hasFailed ? 'failed' : 'passed', notes: [] };
}

function ofComparison({ baseline, cases, counts }: Comparison): RunVerdict {
  const uncompared = counts.unmeasured + counts.undecided;
  const mayBeWorse = cases.filter(mayHaveRegressed).length;
  const nowInDoubt = cases.filter(({ before, after }) => before?.status === 'passed' && after.doubt).length;
  const failing = cases.filter(({ change, after }) => change === 'new' && after.status === 'failed').length;
  const note = [
    uncompared > 0 && `${plural.cases(uncompared)} could not be compared with ${baseline}.`,
    mayBeWorse > 0 && `Of those, ${mayBeWorse} may have regressed.`,
    nowInDoubt > 0 && `${plural.cases(nowInDoubt)} went from passed to in doubt.`,
    failing > 0 && `${failing} of the new cases failed, with no earlier result to compare.`,
  ]
    .filter(Boolean)
    .join(' ');
  return {
    status: counts.regressed > 0 ? 'failed' : mayBeWorse > 0 ? 'errored' : 'passed',
    notes: note ? [note] : [],
  };
}

/** A case that passes today cannot have regressed, and one that is skipped fails no plain run either. */
function mayHaveRegressed({ change, after }: ComparedCase): boolean {
  return change === 'unmeasured' && (after.status === 'failed' || after.status === 'errored');
}

function gate(name: string, measured: number | null, minimum: number | undefined): RunVerdict[] {
  if (minimum === undefined) return [];
  if (measured === null)
    return [
      {
        status: 'errored',
        notes: [`${name} could not be measured: no routing case that counts towards it passed or failed.`],
      },
    ];
  const isMet = measured >= minimum;
  const note = `${name} is ${percent(measured)}, which ${isMet ? 'meets' : 'is below'} the minimum of ${percent(minimum)}.`;
  return [{ status: isMet ? 'passed' : 'failed', notes: [note] }];
}

function doubtsIn({ doubts }: Tally): RunVerdict[] {
  const note = `${plural.cases(doubts)} in doubt: the offline estimate disagrees with the test, but it can be mistaken. Ask a model with --confirm-doubts, or count such cases as failed with --trust-estimate.`;
  return doubts > 0 ? [{ status: 'passed', notes: [note] }] : [];
}

function gaps({ isCancelled }: TestRun, { total, skipped, errored, doubts }: Tally): RunVerdict[] {
  if (isCancelled) return [{ status: 'errored', notes: ['The run was cancelled.'] }];
  if (errored > 0) return [{ status: 'errored', notes: [`${plural.cases(errored)} could not be measured.`] }];
  if (skipped < total || doubts > 0) return [];
  const reason = total > 0 ? 'every case was skipped' : 'this shard has no case';
  return [{ status: 'passed', notes: [`Nothing was measured: ${reason}.`] }];
}
