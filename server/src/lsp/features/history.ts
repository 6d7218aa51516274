import { repositoriesOf } from '../../project/git/baseline';
import { compareRuns } from '../../testing/compare/compare';
import type { Comparison } from '../../testing/compare/comparison';
import { PastSkills } from '../../testing/compare/past-skills';
import { readSavedRun, requireCommonCase } from '../../testing/compare/saved-run';
import { stringifyExact } from '../../formats/exact';
import type { TestCase } from '../../skill/tests/case';
import { casesOf } from '../../project/tests/find';
import { setupOf } from '../../testing/options';
import { countRequests } from '../../testing/requests';
import { runCases } from '../../testing/run';
import { runAsJson } from '../../testing/saved';
import { UserError } from '../../base/faults';
import { nameOf } from '../../base/paths';
import { pathOf, uriOf } from '../convert';
import {
  compareVersions,
  comparisonProgressed,
  listRevisions,
  planComparison,
  readLastRun,
  type ComparisonRequest,
} from '../protocol';
import type { Feature, Session } from '../session';
import { latestRunOf, runOptionsOf } from '../testing/runs';

export const history: Feature = {
  register(session) {
    const { registry } = session;
    session.answer(listRevisions, async () => {
      try {
        return (await repositoriesOf(registry)[0]?.recentRevisions()) ?? [];
      } catch (error) {
        if (error instanceof UserError) return [];
        throw error;
      }
    });
    session.answer(planComparison, async (request) => {
      const options = await runOptionsOf(session, 'model');
      const versions = 'ref' in request.baseline ? 2 : 1;
      const requests = versions * countRequests(registry, casesFor(session, request), options);
      return { model: setupOf(registry, options).model ?? '', requests };
    });
    session.answer(compareVersions, (request, signal) => compare(session, request, signal));
    session.answer(readLastRun, async ({ folderUri }) => {
      const run = await latestRunOf(session);
      return run ? stringifyExact(runAsJson(run, pathOf(folderUri)), 2) : null;
    });
  },
};

async function compare(
  session: Session,
  request: ComparisonRequest,
  signal: AbortSignal,
): Promise<Comparison> {
  const { baseline, withModel } = request;
  const cases = casesFor(session, request);
  const total = cases.length * ('ref' in baseline ? 2 : 1);
  let done = 0;
  const options = {
    ...(await runOptionsOf(session, withModel ? 'model' : 'offline')),
    signal,
    onResult: () => session.notify(comparisonProgressed, { done: ++done, total }),
  };
  const [name, source] =
    'ref' in baseline
      ? [baseline.ref, await PastSkills.at(session.registry, baseline.ref)]
      : [nameOf(pathOf(baseline.savedRunUri)), await readSavedRun(pathOf(baseline.savedRunUri))];
  if (!(source instanceof PastSkills)) requireCommonCase(source, cases);
  const after = await runCases(session.registry, cases, options);
  signal.throwIfAborted();
  const before = source instanceof PastSkills ? await source.run(cases, after, options) : source;
  signal.throwIfAborted();
  const comparison = compareRuns(name, before, after);
  return { ...comparison, cases: comparison.cases.map((one) => ({ ...one, file: uriOf(one.file) })) };
}

function casesFor({ registry }: Session, { caseIds }: ComparisonRequest): TestCase[] {
  const chosen = caseIds && new Set(caseIds);
  return registry.skills
    .filter((skill) => registry.rootOf(skill)?.scope !== 'user')
    .flatMap((skill) => casesOf(registry, skill))
    .filter(({ id }) => chosen?.has(id) ?? true);
}
