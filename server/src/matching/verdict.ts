import type { PickStatus, RankingVerdict } from './ranking';

/** Below this, a skill does not fit. */
export const FITS = 0.07;
/** A runner-up above this share of the best score makes it too close to call. */
const CLOSE = 0.95;

/** Calling a miss takes stronger evidence than passing a test, since a false alarm costs more. */
const MISS = { score: 0.25, share: 0.55, nothing: 0.02 };

export function verdictOf(best: number, second: number): RankingVerdict {
  return best < FITS ? 'none' : second > best * CLOSE ? 'close' : 'clear';
}

/** `own` is the score of the skill under test, `other` the best of the rest. */
export function outcomeFor(own: number, other: number, shouldBePicked: boolean): PickStatus {
  if (shouldBePicked) {
    if (verdictOf(own, other) === 'clear') return 'picked';
    return own < MISS.nothing || leadsWidely(other, own) ? 'not-picked' : 'too-close';
  }
  if (own < FITS || verdictOf(other, own) === 'clear') return 'not-picked';
  return leadsWidely(own, other) ? 'picked' : 'too-close';
}

/** For a request that no skill should take. */
export function outcomeForNone(best: number): PickStatus {
  return best < FITS ? 'picked' : best >= MISS.score ? 'not-picked' : 'too-close';
}

function leadsWidely(leader: number, follower: number): boolean {
  return leader >= MISS.score && follower < leader * MISS.share;
}
