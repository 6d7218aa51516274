import * as l10n from '@vscode/l10n';
import { isDecided, type CaseResult, type TestRun } from '../result';
import { groupBy } from '../../base/group-by';
import { compareMetrics } from './compare-metrics';
import { CHANGES, type ComparedCase, type Comparison, type CaseVerdict } from './comparison';
import { beyondNoise } from './noise';
import { canAffect, intentChangeIn, setupChangesBetween, type SetupChange } from './setup-changes';
import { isComparable, isMeasured, pairResults, type ResultPair } from './pairs';

/** What became of today's cases since an earlier run. Cases that exist no longer are left out. */
export function compareRuns(baseline: string, before: TestRun, after: TestRun): Comparison {
  const matched = pairResults(before, after);
  const real = realChanges([...matched.values()]);
  const setupChanges = setupChangesBetween(before.setup, after.setup);
  const cases = after.results.map((result): ComparedCase => {
    const { id, skill, kind, name, file, line } = result.case;
    const both = matched.get(id);
    const change = both
      ? changeOf(both, real.has(both), setupChangesBetween(both.before.setup ?? before.setup, after.setup))
      : isMeasured(result)
        ? { change: 'new' as const }
        : { change: 'unmeasured' as const, reason: result.message };
    const verdicts = { before: both && verdictOf(both.before), after: verdictOf(result) };
    return { skill, kind, name, file, line, ...change, ...verdicts };
  });
  const counts = CHANGES.map((change) => [change, cases.filter((one) => one.change === change).length]);
  return {
    baseline,
    engines: { before: engineOf(before), after: engineOf(after) },
    setupChanges: setupChanges.map(({ text }) => text),
    counts: Object.fromEntries(counts) as Comparison['counts'],
    cases: cases.filter(({ change }) => change !== 'unchanged'),
    metrics: compareMetrics([...matched.values()], real),
  };
}

function changeOf(
  both: ResultPair,
  isReal: boolean,
  setupChanges: readonly SetupChange[],
): Pick<ComparedCase, 'change' | 'reason'> {
  const { before, after } = both;
  if (!isComparable(both))
    return { change: 'unmeasured', reason: (isMeasured(after) && before.message) || after.message };
  if (before.status === after.status) return { change: 'unchanged' };
  if (!isDecided(after)) return { change: 'undecided' };
  if (!isReal) return { change: 'noise' };
  const causes = [...setupChanges, ...intentChangeIn(both)].filter((change) => canAffect(change, both));
  if (causes.length === 0) return { change: after.status === 'passed' ? 'fixed' : 'regressed' };
  const reason = l10n.t(
    'The runs were set up differently ({0}), so the skill may not be the cause. Repeat the run with the same set-up.',
    causes.map(({ text }) => text).join(', '),
  );
  return { change: 'unmeasured', reason };
}

/** Cases whose verdict changed for certain, or by more than noise, alone or along with their skill's others. */
function realChanges(matched: readonly ResultPair[]): Set<ResultPair> {
  const bySkill = groupBy(matched, ({ after }) => after.case.skill);
  const moved = (groups: readonly (readonly ResultPair[])[]): ResultPair[] => {
    const verdicts = beyondNoise(groups.map((group) => group.flatMap(({ pair }) => pair ?? [])));
    return groups
      .filter((_, position) => verdicts[position])
      .flatMap((group) => {
        const direction = Math.sign(shiftOf(group));
        return group.filter((one) => Math.sign(shiftOf([one])) === direction);
      });
  };
  const shifted = [
    ...matched.filter(({ pair }) => !pair),
    ...moved(matched.map((one) => [one])),
    ...moved([...bySkill.values()]),
  ];
  return new Set(shifted.filter(({ before, after }) => before.status !== after.status));
}

function shiftOf(group: readonly ResultPair[]): number {
  return group
    .flatMap(({ pair }) => pair ?? [])
    .reduce((shift, { before, after }) => shift + after.right / after.runs - before.right / before.runs, 0);
}

function verdictOf({ status, doubt, message, tally }: CaseResult): CaseVerdict {
  return { status, ...(doubt && { doubt }), message, ...tally };
}

function engineOf({ setup }: TestRun): string {
  return setup.model ?? setup.engine;
}
