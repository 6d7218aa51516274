import { setImmediate as nextTurn } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import { clearModelCache } from '../../models/cache';
import type { Registry } from '../../registry/registry';
import type { Skill } from '../../skill/skill';
import { casesAffectedBy } from '../../testing/affected';
import type { TestCase } from '../../testing/case';
import { casesOf } from '../../testing/files/find';
import { setupOf } from '../../testing/options';
import { subjectsOf, type Subject } from '../../testing/report/subjects';
import { countRequests } from '../../testing/requests';
import { traceText } from '../../testing/trace-text';
import { UserError } from '../../workspace/faults';
import { pathOf } from '../convert';
import {
  clearReplyCache,
  listAffectedCases,
  listTestCases,
  listTestSuites,
  planModelRun,
  readReport,
  readReportPage,
  readTrace,
  runTests,
  type TestSuite,
} from '../protocol';
import type { Feature, Session } from '../session';
import { lastRunOf, latestResultOf, runForClient, runOptionsOf } from '../testing/runs';
import { keyOf, suiteOf, summaryOf } from '../testing/summaries';

const SKILLS_PER_TURN = 100;

export const testing: Feature = {
  register(session) {
    answerListings(session);
    answerRuns(session);
    answerResults(session);
  },
};

function answerListings(session: Session): void {
  const { registry } = session;
  session.answer(listTestSuites, () => suitesOf(registry));
  session.answer(listTestCases, ({ skillUris }) =>
    skillUris
      .flatMap((uri) => registry.ownerOf(pathOf(uri)) ?? [])
      .flatMap((skill) => casesOf(registry, skill).map(summaryOf)),
  );
  session.answer(listAffectedCases, ({ uri }) => casesAffectedBy(registry, pathOf(uri)).map(summaryOf));
}

function answerRuns(session: Session): void {
  session.answer(planModelRun, async ({ keys }) => {
    const options = await runOptionsOf(session, 'model');
    return {
      model: setupOf(session.registry, options).model ?? '',
      requests: countRequests(session.registry, casesWithKeys(session, keys), options),
      usesCache: options.cache === 'use',
    };
  });
  session.answer(runTests, async ({ keys, mode }, signal) => {
    const options = await runOptionsOf(session, mode);
    await runForClient(session, casesWithKeys(session, keys), { ...options, signal });
    return null;
  });
  session.answer(clearReplyCache, () => clearModelCache().then(() => null));
}

function answerResults(session: Session): void {
  const subjects = (): Subject[] => subjectsOf(session.registry, projectSkillsOf(session.registry));
  session.answer(readTrace, ({ key }) => {
    const result = latestResultOf(session, key);
    return result ? traceText(result) : l10n.t('This trace is no longer kept. Run the case again.');
  });
  session.answer(readReport, async () => {
    const { reportMarkup, REPORT_STYLE } = await import('../../testing/report/render');
    const run = lastRunOf(session);
    return run ? { markup: reportMarkup(run, subjects()), style: REPORT_STYLE } : null;
  });
  session.answer(readReportPage, async () => {
    const { reportPage } = await import('../../testing/report/render');
    const run = lastRunOf(session);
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

function casesWithKeys(session: Session, keys: readonly string[]): TestCase[] {
  const { registry } = session;
  const wanted = new Set(keys);
  const chosen: TestCase[] = [];
  const partlyChosenFiles = new Set<string>();
  for (const testCase of registry.skills.flatMap((skill) => casesOf(registry, skill))) {
    if (wanted.delete(keyOf(testCase))) chosen.push(testCase);
    else partlyChosenFiles.add(testCase.file);
  }
  // A unit test whose name is made as it runs is known only from an earlier run. A whole file brings its own.
  const unlisted = [...wanted]
    .flatMap((key) => latestResultOf(session, key)?.case ?? [])
    .filter(({ kind, file }) => kind === 'unit' && partlyChosenFiles.has(file));
  return [...chosen, ...unlisted];
}
