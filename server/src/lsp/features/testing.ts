import * as l10n from '@vscode/l10n';
import { clearModelCache } from '../../api/models';
import { htmlFragment, htmlReport, jsonReport } from '../../api/reports';
import { LatestResults } from '../../api/results';
import { casesOfSuites, listSuites } from '../../api/suites';
import { planRun } from '../../api/tests';
import type { TestCase } from '../../api/types';
import { cacheFolder } from '../../base/cache';
import { messageOf, UserError } from '../../base/faults';
import { pathOf, uriOf } from '../convert';
import { runOptionsOf, testSettingsOf } from '../engines';
import * as messages from '../protocol';
import type { Session } from '../session';
import { latestReportOf, reportOf, summaryOf } from '../test-views';

export function registerTesting(session: Session): void {
  const { project, client, connection } = session;
  let unsavedScripts: readonly string[] = [];
  let opening: Promise<LatestResults> | undefined;
  const open = (): Promise<LatestResults> =>
    (opening ??= LatestResults.open(project, {
      cacheFolder: cacheFolder(),
      id: client.workspaceFolders?.[0]?.uri ?? client.rootUri,
      conditions: () => ({
        ...testSettingsOf(session),
        model: session.settings.model,
        evalAgents: session.settings.evals?.agents,
        embeddings: session.isTrusted ? session.settings.embeddings : undefined,
        unsavedScripts,
      }),
      onSaveError: (error) => connection.console.warn(messageOf(error)),
    }));
  const answer: Answer = (message, handler) =>
    session.answer(message, async (params, signal) => handler(await open(), params, signal));

  answerListings(session, answer);
  answerRuns(session, answer);
  answerReports(session, answer);
  for (const change of [session.settingsChanged, session.intentsChanged])
    change.event(() => session.notify(messages.settingsApplied, null));
  session.listen(messages.filesSaved, ({ uris }) => {
    void opening?.then(({ files }) => uris.forEach((uri) => files.saved.add(pathOf(uri))));
  });
  answer(messages.listResults, (kept, { stamp: known, unsavedUris = [], rereads }) => {
    if (rereads) session.files.changedOnDisk(kept.reread().map(uriOf));
    unsavedScripts = unsavedUris.map(pathOf);
    const results = kept.latest().map(latestReportOf);
    const stamp = messages.digestOfText(JSON.stringify(results));
    return { stamp, results: stamp === known ? undefined : results, diskRevision: kept.diskRevision };
  });
}

/** Like `Session.answer`, once the stored results are back. */
type Answer = <Params, Result>(
  message: messages.Request<Params, Result>,
  handler: (results: LatestResults, params: Params, signal: AbortSignal) => Result | Promise<Result>,
) => void;

function answerListings(session: Session, answer: Answer): void {
  const { project, files } = session;
  session.answer(messages.listTestSuites, async () =>
    (await listSuites(project)).map(({ file, testFiles, ...suite }) => ({
      ...suite,
      skillUri: uriOf(file),
      fileUris: testFiles.map(uriOf),
    })),
  );
  answer(messages.listTestCases, (results, { skillUris }) =>
    casesOfSuites(project, skillUris.map(pathOf)).map((each) => summaryOf(each, results.keyOf(each))),
  );
  answer(messages.listAffectedCases, (results, { uri }) => {
    // The editor tells of a save or a rename before its file watcher does.
    files.changedOnDisk([uri]);
    return results.casesAffectedBy(pathOf(uri)).map((each) => summaryOf(each, results.keyOf(each)));
  });
}

function answerRuns(session: Session, answer: Answer): void {
  answer(messages.planModelRun, async (results, { keys }) => {
    const options = await runOptionsOf(session, 'model');
    const plan = planRun(session.project, results.casesWithKeys(keys), options);
    return { ...plan, usesCache: options.cache === 'use' };
  });
  answer(messages.runTests, async (results, { keys, mode }, signal) => {
    const options = await runOptionsOf(session, mode, signal);
    const onStart = (testCase: TestCase): void => {
      const endsAtOnce = testCase.kind === 'routing' && mode === 'offline';
      if (!endsAtOnce) session.notify(messages.caseStarted, { key: results.keyOf(testCase) });
    };
    await results.run(results.casesWithKeys(keys), { ...options, onStart }, (result, key, latest) =>
      session.notify(messages.caseFinished, {
        ...reportOf(result, key),
        isCancelled: result.isCancelled,
        latest: latest && latestReportOf(latest),
      }),
    );
  });
  answer(messages.clearResults, (results) => results.clear());
  session.answer(messages.clearReplyCache, () => clearModelCache());
}

function answerReports({ project }: Session, answer: Answer): void {
  answer(messages.readTrace, (results, { key }) => results.traceText(key));
  answer(messages.readReport, (results) => {
    const run = results.asOneRun();
    return run ? htmlFragment(project, run) : null;
  });
  answer(messages.readReportPage, (results) => {
    const run = results.asOneRun();
    if (!run) throw new UserError(l10n.t('No tests have run yet, so there is nothing to report.'));
    return htmlReport(project, run);
  });
  answer(messages.readLastRun, (results, { folderUri }) => {
    const run = results.asOneRun();
    return run ? jsonReport({ run }, pathOf(folderUri)) : null;
  });
}
