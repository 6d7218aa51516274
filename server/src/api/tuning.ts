// Nothing here writes a file. The modules that talk to a model bring a schema library along, so they load on first use.
import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import { nameOf } from '../base/paths';
import { casesOf } from '../project/tests/find';
import { appendRoutingCases } from '../skill/tests/append';
import { isExpected, isRoutingCase } from '../skill/tests/case';
import { changesFor } from '../tuning/accept';
import type { Improver } from '../tuning/improve';
import { comparable } from '../tuning/split';
import type { Project } from './project';
import type { Chat, DraftedCase, Engines, Rewrite, RunOptions, Skill, SkillDraft } from './types';

type ModelRunOptions = RunOptions & { readonly engines: Engines };
type NewCase = Parameters<typeof appendRoutingCases>[2][number];

export async function draftTests(
  project: Project,
  skill: Skill,
  options: ModelRunOptions,
): Promise<DraftedCase[]> {
  const drafts = await import('../tuning/draft-tests');
  return drafts.draftTests(project.registry, skill, chatOf(options.engines), options.signal);
}

export async function draftSkill(
  project: Project,
  query: string,
  options: ModelRunOptions,
): Promise<SkillDraft> {
  const drafts = await import('../tuning/draft-skill');
  return drafts.draftSkill(project.registry, query, chatOf(options.engines), options.signal);
}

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

/** For one skill, or both sides of an overlap. Its `plan` costs nothing; `improve` asks the model. */
export async function openImprover(
  { registry }: Project,
  skills: readonly Skill[],
  { engines, ...options }: ModelRunOptions,
): Promise<Pick<Improver, 'plan' | 'improve'>> {
  const { Improver } = await import('../tuning/improve');
  return new Improver(registry, skills, { ...options, engines: { ...engines, chat: chatOf(engines) } });
}

export function applyRewrites({ registry }: Project, rewrites: readonly Rewrite[]): FileChange[] {
  return changesFor(registry, rewrites);
}

function chatOf({ chat }: Engines): Chat {
  if (chat) return chat;
  throw new UserError(l10n.t('No model is chosen yet. Run "Skilldesk: Select Model" first.'));
}
