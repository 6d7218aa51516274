import type { Improvement, ImprovementPlan, Round } from '../../../server/src/lsp/protocol';

/** All that the page shows; it is sent whole after each change. */
export interface View {
  readonly plan: ImprovementPlan;
  readonly stage: 'ready' | 'running' | 'finished' | 'accepting' | 'accepted';
  readonly rounds: readonly Round[];
  readonly outcome?: Improvement;
  readonly error?: string;
}

export type Action =
  | { readonly kind: 'start' | 'restart' | 'cancel' | 'accept' | 'discard' | 'run-tests' }
  /** For the skill at this position in the plan. */
  | { readonly kind: 'draft-tests'; readonly position: number };
