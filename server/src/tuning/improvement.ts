// Plain data, as the editor shows it.

/** What improving would involve, known before any request is made. */
export interface Plan {
  readonly skills: readonly string[];
  readonly training: number;
  readonly heldOut: number;
  /** With fewer held-out cases, nothing is tried. */
  readonly minHeldOut: number;
  readonly maxRounds: number;
  readonly maxRequests: number;
}

export interface Count {
  readonly passed: number;
  readonly total: number;
}

export interface Score {
  readonly training: Count;
  readonly heldOut: Count;
  readonly overlaps: number;
}

export interface Rejection {
  readonly rejection: string;
  /** It was rejected because it could not be measured, and may still be good. */
  readonly isUnmeasured?: boolean;
}

/** One rewrite, and its result. Round 0 is the descriptions as they stand. */
export interface Round extends Partial<Rejection> {
  readonly number: number;
  /** One for each skill, in the plan's order. */
  readonly descriptions: readonly string[];
  /** Undefined when it was rejected before it was measured. */
  readonly score?: Score;
}

export interface Rewrite {
  readonly file: string;
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

/** What is known of the other skills' routing cases under a rewrite that was not seen to harm any. */
export interface RivalCheck {
  /** How many were measured; none of them regressed. */
  readonly rivalCases: number;
  readonly uncheckedRivalCases: number;
  readonly unmeasured: readonly string[];
}

interface Proposal extends RivalCheck {
  readonly kind: 'better';
  readonly round: number;
  readonly rewrites: readonly Rewrite[];
  readonly before: Score;
  readonly after: Score;
  /** The held-out gain is no larger than the model's run-to-run noise. */
  readonly isNoise: boolean;
}

export type Improvement = ({ readonly kind: 'nothing-to-fix' | 'nothing-better' } | Proposal) & {
  /** A warning for each thing that the outcome says nothing about, with the cause. */
  readonly unmeasured: readonly string[];
};
