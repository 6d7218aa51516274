import * as l10n from '@vscode/l10n';
import { verdictOf } from '../../matching/verdict';
import { isRoutingCase } from '../../skill/tests/case';
import type { CaseResult, TestRun } from '../result';
import { pairResults, type ResultPair } from './pairs';

/** Today's run, in which an offline miss fails if the same estimate was a firm win at the baseline. */
export function failLostWins(baseline: string, before: TestRun, after: TestRun): TestRun {
  const pairs = pairResults(before, after);
  const results = after.results.map((result): CaseResult => {
    const pair = pairs.get(result.case.id);
    if (!pair || !wasFirmWin(pair) || !isLoss(result)) return result;
    const was = l10n.t('At {0}, the estimate was firm and right.', baseline);
    const now = result.doubt ? result.message : l10n.t('The offline estimate no longer picks the skill.');
    return { ...result, status: 'failed', doubt: undefined, message: `${now} ${was}` };
  });
  return { ...after, results };
}

/** With another intent, the skills may not be the cause. */
function wasFirmWin({ before, after }: ResultPair): boolean {
  const hasSameIntent = before.trace.intent?.text === after.trace.intent?.text;
  return before.status === 'passed' && before.confidence === 'firm' && hasSameIntent;
}

/** Also a loss that is too narrow to be a doubt by itself, but no tie. */
function isLoss({ case: testCase, status, doubt, confidence, trace }: CaseResult): boolean {
  if (doubt) return true;
  if (status !== 'skipped' || !confidence || !isRoutingCase(testCase)) return false;
  const { expect } = testCase;
  const { candidates = [] } = trace;
  if (expect.kind !== 'skill') return false;
  const own = candidates.find(({ name }) => name === expect.name)?.score ?? 0;
  return verdictOf(candidates[0]?.score ?? 0, own) !== 'close';
}
