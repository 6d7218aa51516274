import { setImmediate as nextTurn } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import { clearModelCache } from '../../engines/models/cache';
import { derivedFrom } from '../../project/derived';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { casesAffectedBy } from '../../testing/affected';
import type { TestCase } from '../../skill/tests/case';
import { casesOf } from '../../project/tests/find';
import { digestOf } from '../../testing/latest/digest';
import { setupOf } from '../../testing/options';
import { subjectsOf, type Subject } from '../../testing/report/subjects';
import { countRequests } from '../../testing/requests';
import { traceText } from '../../testing/trace-text';
import { UserError } from '../../base/faults';
import { pathOf } from '../convert';
import {
  clearReplyCache,
  clearResults,
  listAffectedCases,
  listResults,
  listTestCases,
  listTestSuites,
  planModelRun,
  readReport,
  readReportPage,
  readTrace,
  runTests,
  settingsApplied,
  type CaseSummary,
  type TestSuite,
} from '../protocol';
import type { Feature, Session } from '../session';
import { resultsOf } from '../testing/results';
import { latestRunOf, runForClient, runOptionsOf } from '../testing/runs';
import { latestReportOf, suiteOf, summaryOf } from '../testing/summaries';

const SKILLS_PER_TURN = 100;

export const testing: Feature = {
  register(session) {
    answerListings(session);
    answerRuns(session);
    answerResults(session);
    answerReports(session);
  },
};

function answerListings(session: Session): void {
  const { registry } = session;
  session.answer(listTestSuites, () => suitesOf(registry));
  session.answer(listTestCases, ({ skillUris }) =>
    summariesOf(session, () =>
      skillUris
        .flatMap((uri) => registry.ownerOf(pathOf(uri)) ?? [])
        .flatMap((skill) => casesOf(registry, skill)),
    ),
  );
  session.answer(listAffectedCases, ({ uri }) => {
    // The editor tells of a save or a rename before its file watcher does.
    session.files.changedOnDisk([uri]);
    return summariesOf(session, () => casesAffectedBy(registry, pathOf(uri)));
  });
}

async function summariesOf(session: Session, cases: () => readonly TestCase[]): Promise<CaseSummary[]> {
  const { store } = await resultsOf(session);
  return cases().map((testCase) => summaryOf(testCase, store.keyOf(testCase)));
}

function answerRuns(session: Session): void {
  session.answer(planModelRun, async ({ keys }) => {
    const options = await runOptionsOf(session, 'model');
    return {
      model: setupOf(session.registry, options).model ?? '',
      requests: countRequests(session.registry, await casesWithKeys(session, keys), options),
      usesCache: options.cache === 'use',
    };
  });
  session.answer(runTests, async ({ keys, mode }, signal) => {
    const options = await runOptionsOf(session, mode);
    await runForClient(session, await casesWithKeys(session, keys), { ...options, signal });
    return null;
  });
  session.answer(clearReplyCache, () => clearModelCache().then(() => null));
}

let layoutsSeen = 0;
const layoutNumberOf = derivedFrom('layout', () => ++layoutsSeen);

function answerResults(session: Session): void {
  session.settingsChanged.event(() => session.notify(settingsApplied, null));
  session.answer(listResults, async ({ stamp: known, unsavedUris = [] }) => {
    const kept = await resultsOf(session);
    kept.unsavedScripts = unsavedUris.map(pathOf);
    const results = kept.store.latest().map(latestReportOf);
    const stamp = digestOf(results);
    return {
      stamp,
      results: stamp === known ? undefined : results,
      diskRevision: layoutNumberOf(session.registry),
    };
  });
  session.answer(clearResults, async () => {
    const kept = await resultsOf(session);
    kept.store.records = [];
    kept.save();
    return null;
  });
  session.answer(readTrace, async ({ key }) => {
    const latest = (await resultsOf(session)).store.latest().find((each) => each.key === key);
    if (!latest) return l10n.t('This trace is no longer kept. Run the case again.');
    const notes = [
      latest.isOutOfDate &&
        l10n.t('Out of date: what this case rests on has changed since it ran. Run it again.'),
      latest.isRestored &&
        l10n.t(
          'Prompts, replies and script output are not kept over a reload. Run the case again to see them.',
        ),
    ];
    return [...notes.filter(Boolean), traceText(latest.result)].join('\n\n');
  });
}

function answerReports(session: Session): void {
  const subjects = (): Subject[] => subjectsOf(session.registry, projectSkillsOf(session.registry));
  session.answer(readReport, async () => {
    const { reportMarkup, REPORT_STYLE } = await import('../../testing/report/render');
    const run = await latestRunOf(session);
    return run ? { markup: reportMarkup(run, subjects()), style: REPORT_STYLE } : null;
  });
  session.answer(readReportPage, async () => {
    const { reportPage } = await import('../../testing/report/render');
    const run = await latestRunOf(session);
    if (!run) throw new UserError(l10n.t('No tests have run yet, so there is nothing to report.'));
    return reportPage(run, subjects());
  });
}

/** The user's own skill folders compete for queries, but their tests are not this project's. */
function projectSkillsOf(registry: Registry): Skill[] {
  return registry.skills.filter((skill) => registry.rootOf(skill)?.scope === 'project');
}

async function suitesOf(registry: Registry): Promise<TestSuite[]> {
  const suites: TestSuite[] = [];
  for (const skill of projectSkillsOf(registry)) {
    // The first listing reads folders, and must not hold up typing.
    if (suites.push(suiteOf(registry, skill)) % SKILLS_PER_TURN === 0) await nextTurn();
  }
  return suites.filter(({ cases }) => cases > 0);
}

async function casesWithKeys(session: Session, keys: readonly string[]): Promise<TestCase[]> {
  const { store } = await resultsOf(session);
  const { registry } = session;
  const wanted = new Set(keys);
  const chosen: TestCase[] = [];
  const partlyChosenFiles = new Set<string>();
  for (const testCase of registry.skills.flatMap((skill) => casesOf(registry, skill))) {
    if (wanted.delete(store.keyOf(testCase))) chosen.push(testCase);
    else partlyChosenFiles.add(testCase.file);
  }
  // A unit test whose name is made as it runs is known only from an earlier run. A whole file brings its own.
  const unlisted = (wanted.size > 0 ? store.latest() : [])
    .flatMap(({ key, result }) => (wanted.has(key) ? result.case : []))
    .filter(({ kind, file }) => kind === 'unit' && partlyChosenFiles.has(file));
  return [...chosen, ...unlisted];
}
