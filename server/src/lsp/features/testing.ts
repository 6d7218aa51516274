import { setImmediate as nextTurn } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import { clearModelCache } from '../../models/cache';
import type { Registry } from '../../registry/registry';
import type { Skill } from '../../skill/skill';
import { casesAffectedBy } from '../../testing/affected';
import type { TestCase } from '../../testing/case';
import { casesOf } from '../../testing/files/find';
import { countRequests } from '../../testing/requests';
import { traceText } from '../../testing/trace-text';
import { pathOf } from '../convert';
import {
  clearReplyCache,
  listAffectedCases,
  listTestCases,
  listTestSuites,
  planModelRun,
  readTrace,
  runTests,
  type TestSuite,
} from '../protocol';
import type { Feature, Session } from '../session';
import { latestResultOf, runForClient, runOptionsOf } from '../testing/runs';
import { keyOf, suiteOf, summaryOf } from '../testing/summaries';

const SKILLS_PER_TURN = 100;

export const testing: Feature = {
  register(session) {
    const { registry } = session;
    session.answer(listTestSuites, () => suitesOf(registry));
    session.answer(listTestCases, ({ skillUris }) =>
      skillUris
        .flatMap((uri) => registry.ownerOf(pathOf(uri)) ?? [])
        .flatMap((skill) => casesOf(registry, skill).map(summaryOf)),
    );
    session.answer(listAffectedCases, ({ uri }) => casesAffectedBy(registry, pathOf(uri)).map(summaryOf));

    session.answer(planModelRun, async ({ keys }) => {
      const options = await runOptionsOf(session, 'model');
      return {
        model: options.model?.name ?? '',
        requests: countRequests(registry, casesWithKeys(session, keys), options),
        usesCache: options.cache === 'use',
      };
    });
    session.answer(runTests, async ({ keys, mode }, signal) => {
      const options = await runOptionsOf(session, mode);
      await runForClient(session, casesWithKeys(session, keys), { ...options, signal });
      return null;
    });

    session.answer(readTrace, ({ key }) => {
      const result = latestResultOf(session, key);
      return result ? traceText(result) : l10n.t('This trace is no longer kept. Run the case again.');
    });
    session.answer(clearReplyCache, () => clearModelCache().then(() => null));
  },
};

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
