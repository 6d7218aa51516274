import * as l10n from '@vscode/l10n';
import { verdictOf } from '../../matching/verdict';
import { isExpected, isRoutingCase } from '../../skill/tests/case';
import type { CaseResult, TestRun } from '../result';
import { pairResults } from './pairs';

/** Today's run, in which an offline miss fails if the same estimate was a firm win at the baseline. */
export function failLostWins(baseline: string, before: TestRun, after: TestRun): TestRun {
  const pairs = pairResults(before, after);
  const results = after.results.map((result): CaseResult => {
    const earlier = pairs.get(result.case.id)?.before;
    const was = earlier?.status === 'passed' && describeLostWin(baseline, earlier, result);
    if (!was) return result;
    const now = result.doubt ? result.message : l10n.t('The offline estimate no longer picks the skill.');
    return { ...result, status: 'failed', doubt: undefined, message: `${now} ${was}` };
  });
  return { ...after, results };
}

/** Undefined where the win was not firm, or is not lost. */
function describeLostWin(baseline: string, win: CaseResult, today: CaseResult): string | undefined {
  if (win.confidence === 'firm' && isLoss(today))
    return l10n.t('At {0}, the estimate clearly picked the right skill.', baseline);
  // An older version saved no confidence. To take its wins for weak ones would let every regression pass.
  if (!win.confidence && !win.tally && today.doubt)
    return l10n.t(
      'It passed in {0}, which does not record how confident the estimate was. Save a new run, so that only firm matches are compared.',
      baseline,
    );
  return undefined;
}

/** Also a loss that is too narrow to be a doubt by itself, but no tie. */
function isLoss({ case: testCase, status, doubt, confidence, trace }: CaseResult): boolean {
  if (doubt) return true;
  if (status !== 'skipped' || !confidence || !isRoutingCase(testCase)) return false;
  const { expect } = testCase;
  const { candidates = [] } = trace;
  if (expect.kind !== 'skill') return false;
  const own = candidates.find(({ name }) => isExpected(testCase, name))?.score ?? 0;
  return verdictOf(candidates[0]?.score ?? 0, own) !== 'close';
}
