import type { Confidence } from './confidence';

/** `clear`: the first candidate leads the rest. `close`: too close to call. `none`: nothing fits. */
export type RankingVerdict = 'clear' | 'close' | 'none';

export interface RankedSkill<Skill> {
  readonly skill: Skill;
  /** From 0 to 1. */
  readonly score: number;
  /** The request's words that the skill claims, most important first. */
  readonly matchedWords: readonly string[];
  /** The request's words that the skill says it is not for. */
  readonly excludedWords: readonly string[];
}

export interface Ranking<Skill> {
  readonly verdict: RankingVerdict;
  /** The first candidate, unless nothing fits. */
  readonly winner: Skill | undefined;
  readonly confidence: Confidence;
  /** The skills that score above 0, best first. */
  readonly candidates: readonly RankedSkill<Skill>[];
}

export type PickStatus = 'picked' | 'not-picked' | 'too-close';

export interface Judgement<Skill> {
  readonly outcome: PickStatus;
  readonly ranking: Ranking<Skill>;
}

/** How near a request is to a skill in meaning: about 0 when unrelated, 1 when the same. */
export type Similarity<Skill> = (skill: Skill) => number | undefined;

export interface RankOptions<Skill> {
  /** How many candidates to return; five by default. */
  readonly limit?: number;
  readonly filter?: (skill: Skill) => boolean;
  /** For tests: an example that reads the same as the request counts for nothing. */
  readonly withoutOwnExample?: boolean;
  readonly similarity?: Similarity<Skill>;
}

export interface JudgeOptions<Skill> extends RankOptions<Skill> {
  /** The test expects the skill not to be picked, so it is `picked` that needs strong evidence. */
  readonly expectsOther?: boolean;
}
