import * as l10n from '@vscode/l10n';
import { isDeepStrictEqual } from 'node:util';
import { labelOfStatus } from '../../base/labels';
import { sumOf } from '../../base/statistics';
import { RUN_FORMAT_VERSION, type CaseResult, type TestRun } from '../result';
import { ENGINES } from './engine';
import type { LatestResult } from './store';

/** The results of many runs as one, for the report and for saving. Undefined when there are none. */
export function asRun(latest: readonly LatestResult[]): TestRun | undefined {
  const current = latest.filter(({ isOutOfDate }) => !isOutOfDate);
  const routed = current.filter(({ result }) => result.case.kind === 'routing');
  const newestFirst = latest.toSorted((a, b) => b.startedAt.localeCompare(a.startedAt));
  const [strongest] = routed.toSorted((a, b) => ENGINES.indexOf(b.engine) - ENGINES.indexOf(a.engine));
  const [newest] = newestFirst;
  if (!newest) return undefined;
  const { setup } = strongest ?? newest;
  return {
    version: RUN_FORMAT_VERSION,
    startedAt: newest.startedAt,
    durationMs: sumOf(current, ({ result }) => result.durationMs),
    setup,
    isCancelled: false,
    results: latest.map((each) => {
      if (each.isOutOfDate) return outOfDate(each.result);
      return isDeepStrictEqual(each.setup, setup) ? each.result : { ...each.result, setup: each.setup };
    }),
  };
}

/** Drops the measurements, so that a stale result counts in no metric. */
function outOfDate({ case: testCase, status, message }: CaseResult): CaseResult {
  const said = [
    l10n.t('Out of date: something that this case depends on has changed. Run it again.'),
    l10n.t('Its last result: {0}.', labelOfStatus(status)),
    message,
  ];
  return {
    case: testCase,
    status: 'skipped',
    isOutOfDate: true,
    message: said.filter(Boolean).join(' '),
    durationMs: 0,
    trace: {},
  };
}
