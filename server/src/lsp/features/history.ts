import {
  allCasesOf,
  planRun,
  recentRevisions,
  runTests,
  versionsTested,
  type Against,
} from '../../api/tests';
import type { TestCase } from '../../api/types';
import { mapFile, nameOf } from '../../base/paths';
import { pathOf, uriOf } from '../convert';
import { runOptionsOf } from '../engines';
import * as messages from '../protocol';
import type { Session } from '../session';

export function registerHistory(session: Session): void {
  const { project } = session;
  session.answer(messages.listRevisions, () => recentRevisions(project));
  session.answer(messages.planComparison, async (request) => {
    const options = await runOptionsOf(session, 'model');
    return planRun(project, casesFor(session, request), { ...options, against: againstOf(request) });
  });
  session.answer(messages.compareVersions, async (request, signal) => {
    const [cases, against] = [casesFor(session, request), againstOf(request)];
    const total = cases.length * versionsTested(against);
    let done = 0;
    const onResult = (): void => session.notify(messages.comparisonProgressed, { done: ++done, total });
    const options = await runOptionsOf(session, request.withModel ? 'model' : 'offline', signal);
    const { comparison } = await runTests(project, cases, {
      ...options,
      against,
      onResult,
      onEarlierResult: onResult,
    });
    if (!comparison || signal.aborted) throw signal.reason;
    return { ...comparison, cases: mapFile(comparison.cases, uriOf) };
  });
}

function againstOf({ baseline }: messages.ComparisonRequest): Against {
  if ('ref' in baseline) return baseline;
  const savedRun = pathOf(baseline.savedRunUri);
  return { savedRun, name: nameOf(savedRun) };
}

function casesFor({ project }: Session, { caseIds }: messages.ComparisonRequest): TestCase[] {
  const chosen = caseIds && new Set(caseIds);
  return allCasesOf(project).filter(({ id }) => chosen?.has(id) ?? true);
}
