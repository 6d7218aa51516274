import type { PickStatus, RankingVerdict } from './ranking';

/** Below this, a skill does not fit. */
export const FITS = 0.07;
/** A runner-up above this share of the best score makes it too close to call. */
const CLOSE = 0.95;

/** Failing a test takes stronger evidence than passing it, since a false alarm costs more. */
const FIRM = { score: 0.25, share: 0.55, nothing: 0.02 };

export function verdictOf(best: number, second: number): RankingVerdict {
  return best < FITS ? 'none' : second > best * CLOSE ? 'close' : 'clear';
}

/** `own` is the score of the skill under test, `other` the best of the rest. */
export function outcomeFor(own: number, other: number, shouldBePicked: boolean): PickStatus {
  if (shouldBePicked) {
    if (verdictOf(own, other) === 'clear') return 'picked';
    return own < FIRM.nothing || leadsFirmly(other, own) ? 'not-picked' : 'too-close';
  }
  if (own < FITS || verdictOf(other, own) === 'clear') return 'not-picked';
  return leadsFirmly(own, other) ? 'picked' : 'too-close';
}

/** For a request that no skill should take. */
export function outcomeForNone(best: number): PickStatus {
  return best < FITS ? 'picked' : best >= FIRM.score ? 'not-picked' : 'too-close';
}

function leadsFirmly(leader: number, follower: number): boolean {
  return leader >= FIRM.score && follower < leader * FIRM.share;
}
