import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import { nameOf } from '../base/paths';
import { defaultHost } from '../catalog/catalog';
import { rankingOn } from '../engines/routing/filter';
import { isMap, stringifyExact } from '../formats/exact';
import type { Json, JsonObject } from '../formats/node';
import { prepareQuery } from '../matching/query';
import { casesOf } from '../project/tests/find';
import { appendCases, appendRoutingCases } from '../skill/tests/append';
import { isExpected, isRoutingCase } from '../skill/tests/case';
import { comparable } from '../tuning/split';
import type { Project } from './project';
import type { CallResult } from './run';
import type { DraftedCase, Skill } from './types';

type NewCase = Parameters<typeof appendRoutingCases>[2][number];

export function addDraftedTests(
  { registry }: Project,
  skill: Skill,
  cases: readonly DraftedCase[],
): FileChange {
  const kept = cases.map(({ query, shouldTrigger, rival }) => ({
    query,
    expect: shouldTrigger ? undefined : (rival ?? 'other'),
    isModelWritten: true,
  }));
  return appendRoutingCases(registry.workspace, skill, kept);
}

/** `expectedFile` is that of the skill that should take the request, or null for none. */
export function testOfRequest(
  project: Project,
  request: NewCase,
  expectedFile: string | null,
): { change: FileChange; warnings: string[] } {
  const expected =
    expectedFile === null ? null : project.registry.skills.filter(({ file }) => file === expectedFile);
  const name = expected?.[0]?.name ?? null;
  const holder = skillToHoldTest(project, request.query, expected);
  return {
    change: addTest(project, holder, { ...request, expect: name ?? 'none' }),
    warnings: contradictionsOf(project, request, name),
  };
}

/**
 * The skill whose tests get a request: one of the `expected` namesakes, or else the skill that comes nearest to
 * taking it. Null expects no skill.
 */
export function skillToHoldTest(
  { registry }: Project,
  query: string,
  expected: readonly Skill[] | null,
): Skill {
  if (expected?.length === 0)
    throw new UserError(l10n.t('That skill is gone, so no test was added. Choose another.'));
  const { ranker, options, entryOf } = rankingOn(registry, defaultHost(registry));
  const named = expected ?? [];
  const holder = [
    ...named.filter((skill) => entryOf.has(skill)),
    ...named,
    ...ranker.rank(prepareQuery(query), options).candidates.map(({ skill }) => skill),
    ...registry.skills,
  ].find((skill) => !skill.isLoose && registry.rootOf(skill)?.scope === 'project');
  if (holder) return holder;
  throw new UserError(
    l10n.t('No skill of this project has a folder to keep tests in. Create a skill first.'),
  );
}

/** Refuses a request that the skill already tests. */
export function addTest({ registry }: Project, skill: Skill, ...added: NewCase[]): FileChange {
  const same = casesOf(registry, skill)
    .filter(isRoutingCase)
    .find(({ query, history = [] }) =>
      added.some((one) => query === one.query && isDeepStrictEqual(history, one.history ?? [])),
    );
  if (!same) return appendRoutingCases(registry.workspace, skill, added);
  throw new UserError(
    l10n.t(
      'This request is already a test of {0}, on line {1} of {2}. Change it there.',
      skill.name,
      same.line,
      nameOf(same.file),
    ),
  );
}

/** A warning for each test of the same request that would fail if it went to `expected`. Null is no skill. */
export function contradictionsOf({ registry }: Project, added: NewCase, expected: string | null): string[] {
  const request = comparable(added.query);
  return registry.skills
    .flatMap((skill) => casesOf(registry, skill))
    .filter(isRoutingCase)
    .filter(
      ({ query, history = [] }) =>
        comparable(query) === request && isDeepStrictEqual(history, added.history ?? []),
    )
    .filter((testCase) => !isExpected(testCase, expected))
    .map(({ skill, line, file }) =>
      l10n.t(
        'It contradicts a test of {0}, on line {1} of {2}, so one of the two will fail. Change or remove one.',
        skill,
        line,
        nameOf(file),
      ),
    );
}

/** The `run` case that expects this result again. Undefined where no case should, as after a crash or a fallback. */
export function caseOfCall(input: Json, result: CallResult): JsonObject | undefined {
  if (!isMap(input) || result.fallback) return undefined;
  const isRefused = !result.success && result.error.code === 'invalid_input' && !result.input;
  if (isRefused) return { input, refused: true };
  if (result.printed === undefined) return undefined;
  // `meta` differs from call to call, and a masked secret would never match.
  const stable = Object.entries(isMap(result.printed) ? result.printed : {}).filter(
    ([key, value]) => key !== 'meta' && !stringifyExact(value).includes('***'),
  );
  return { input, ...(stable.length > 0 && { output: Object.fromEntries(stable) }) };
}

export function addRunTest({ registry }: Project, skill: Skill, added: JsonObject): FileChange {
  const same = casesOf(registry, skill).find(
    (each) => each.kind === 'run' && isDeepStrictEqual(each.input, added.input),
  );
  if (!same) return appendCases(registry.workspace, skill, 'run', [added]);
  throw new UserError(
    l10n.t(
      'This input is already a test of {0}, on line {1} of {2}. Change it there.',
      skill.name,
      same.line,
      nameOf(same.file),
    ),
  );
}
