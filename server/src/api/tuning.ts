// Nothing here writes a file. The modules that talk to a model bring a schema library along, so they load on first use.
import * as l10n from '@vscode/l10n';
import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import { changesFor } from '../tuning/accept';
import type { Improver } from '../tuning/improve';
import type { Project } from './project';
import type { Chat, DraftedCase, Engines, Rewrite, RunOptions, Skill, SkillDraft } from './types';

type ModelRunOptions = RunOptions & { readonly engines: Engines };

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
