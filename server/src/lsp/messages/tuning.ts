import type {
  DraftedCase,
  Improvement,
  ImprovementPlan,
  Rewrite,
  Round,
  Score,
  SkillDraft,
} from '../../api/types';
import type { CheckedEdit } from './edits';
import { notification, request } from './message';

export type { DraftedCase, Improvement, ImprovementPlan, Rewrite, Round, Score };

/** One skill, or both sides of an overlap. */
interface Subjects {
  readonly uris: readonly string[];
}

export const proposeTests = request<{ readonly uri: string }, DraftedCase[]>('proposeTests');
export const keepTests = request<
  { readonly uri: string; readonly cases: readonly DraftedCase[] },
  CheckedEdit
>('keepTests');

export const proposeSkill = request<{ readonly query: string }, SkillDraft>('proposeSkill');

export const planImprovement = request<Subjects, ImprovementPlan>('planImprovement');
/** Changes no file. Each round is reported through `roundFinished`, under the id given here. */
export const improveDescriptions = request<Subjects & { readonly id: string }, Improvement>(
  'improveDescriptions',
);
export const roundFinished = notification<{ readonly id: string; readonly round: Round }>('roundFinished');
export const acceptRewrites = request<readonly Rewrite[], CheckedEdit>('acceptRewrites');
