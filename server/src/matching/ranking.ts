/** `clear`: the first candidate leads the rest. `close`: too close to call. `none`: nothing fits. */
export type Verdict = 'clear' | 'close' | 'none';

export interface Candidate<Skill> {
  readonly skill: Skill;
  /** From 0 to 1. */
  readonly score: number;
  /** The request's words that the skill claims, weightiest first. */
  readonly matchedWords: readonly string[];
  /** The request's words that the skill says it is not for. */
  readonly excludedWords: readonly string[];
}

export interface Ranking<Skill> {
  readonly verdict: Verdict;
  /** The first candidate, unless nothing fits. */
  readonly winner: Skill | undefined;
  /** Best first, of those that match at all. */
  readonly candidates: readonly Candidate<Skill>[];
}

export interface Judgement<Skill> {
  readonly outcome: 'picked' | 'not-picked' | 'too-close';
  readonly ranking: Ranking<Skill>;
}

/** How near a request is to a skill by an embedding model, on any scale. */
export type Similarity<Skill> = (skill: Skill) => number | undefined;

export interface RankOptions<Skill> {
  /** How many candidates to return; five by default. */
  readonly limit?: number;
  readonly filter?: (skill: Skill) => boolean;
  /** For tests: an example that reads the same as the request counts for nothing. */
  readonly withoutOwnExample?: boolean;
  readonly similarity?: Similarity<Skill>;
}
