import { UserError } from '../base/faults';
import { ModelError } from '../engines/models/errors';
import { isAccepted, nearestRivals, overlapsOf } from '../matching/rivals';
import { areCopies } from '../project/mirrors';
import { reviewOverlap, type OverlapReview } from '../tuning/review-overlap';
import type { Project } from './project';
import { FAILURES_OF_ONE_QUERY, type NotRouted } from './route';
import type { Engines, Skill } from './types';

interface NearPair {
  readonly skills: readonly [Skill, Skill];
  /** The cosine of their words, from 0 to 1. */
  readonly similarity: number;
}

export type ReviewedPair = NearPair & (OverlapReview | Pick<NotRouted, 'error'>);

/** The pairs that overlap by their words, then the nearest of the rest. Accepted pairs and mirrors are left out. */
export function nearestPairs({ registry, skills }: Project): NearPair[] {
  const pairs = new Map<string, NearPair>();
  for (const rivalsOf of [overlapsOf, nearestRivals]) {
    const found = skills.flatMap((skill) =>
      rivalsOf(registry, skill).map((rival): NearPair => ({
        skills: [skill, rival.skill],
        similarity: rival.score,
      })),
    );
    for (const pair of found.sort((a, b) => b.similarity - a.similarity)) {
      const key = JSON.stringify(pair.skills.map(({ file }) => file).sort());
      if (!pairs.has(key) && !isAccepted(registry, ...pair.skills) && !areCopies(registry, ...pair.skills))
        pairs.set(key, pair);
    }
  }
  return [...pairs.values()];
}

/** One request for each pair. A failure is a result, and ends the review if the next would fail too. */
export async function* reviewPairs(
  pairs: readonly NearPair[],
  { chat }: Engines,
  signal?: AbortSignal,
): AsyncGenerator<ReviewedPair> {
  if (!chat)
    throw new UserError('Reviewing overlaps needs a chat model. Choose one with --provider and --model.');
  for (const pair of pairs) {
    try {
      yield { ...pair, ...(await reviewOverlap(pair.skills, chat, signal)) };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      yield { ...pair, error: { kind: error.kind, message: error.message } };
      if (!FAILURES_OF_ONE_QUERY.includes(error.kind)) return;
    }
  }
}
