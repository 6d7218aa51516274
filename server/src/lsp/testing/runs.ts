import type { Engines } from '../../engines/engines';
import { estimateRouter } from '../../engines/routing/estimate';
import type { TestCase } from '../../skill/tests/case';
import { asRun } from '../../testing/latest/as-run';
import type { RunOptions } from '../../testing/options';
import type { TestRun } from '../../testing/result';
import { chosenEngines } from '../chat-model';
import { embeddingsOf } from '../embeddings';
import { caseFinished, caseStarted, type RunRequest } from '../protocol';
import type { Session } from '../session';
import { SETTINGS } from '../settings';
import { resultsOf, testSettingsOf } from './results';
import { latestReportOf, reportOf } from './summaries';

/** The latest result of every case, as one run. */
export async function latestRunOf(session: Session): Promise<TestRun | undefined> {
  return asRun((await resultsOf(session)).store.latest());
}

/** The user's settings, as the options of a run. Without trust there are no scripts, and a model is refused. */
export async function runOptionsOf(
  session: Session,
  mode: RunRequest['mode'],
): Promise<RunOptions & { engines: Engines }> {
  const { useCache = SETTINGS.tests.useCache.default } = session.settings.tests ?? {};
  const embedder = embeddingsOf(session);
  return {
    ...testSettingsOf(session),
    engines:
      mode === 'offline'
        ? { router: estimateRouter(embedder), embedder }
        : await chosenEngines(session, embedder),
    cache: useCache && mode !== 'fresh' ? 'use' : 'bypass',
  };
}

/** Runs cases while the client watches, and keeps the results. */
export async function runForClient(
  session: Session,
  cases: readonly TestCase[],
  options: RunOptions,
): Promise<void> {
  const results = await resultsOf(session);
  const onStart = (testCase: TestCase): void => {
    const endsAtOnce = testCase.kind === 'routing' && options.engines?.router.isEstimate;
    if (!endsAtOnce) session.notify(caseStarted, { key: results.store.keyOf(testCase) });
  };
  await results.store.run(cases, { ...options, onStart }, (result, key, latest) =>
    session.notify(caseFinished, {
      ...reportOf(result, key),
      isCancelled: result.isCancelled,
      latest: latest && latestReportOf(latest),
    }),
  );
  results.save();
}
