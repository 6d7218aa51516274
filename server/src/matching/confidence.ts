import FITTED from './confidence-weights.json';

/** How far to trust an estimate. `weak` is a best guess, and `none` means that no skill fits. */
export type Confidence = 'firm' | 'weak' | 'none';

/** How a request and one card share their words. */
export interface Coverage {
  readonly requestWords: number;
  /** The part of the match that its strongest word makes up. */
  readonly strongestWord: number;
  /** The share of the request's weight in words that other cards have, and this one lacks. */
  readonly othersWords: number;
  /** The request has every word of the card's name. */
  readonly hasWholeName: boolean;
}

/** What is known of the first candidate. Scores are by words alone, as the weights were fitted on those. */
export interface Evidence extends Coverage {
  readonly score: number;
  readonly runnerUp: number;
  /** With an intent: the candidate's score for the request alone, as a share of the best. */
  readonly agreement?: number;
}

export type Signals = Readonly<Record<string, number>>;

/** A logistic regression: the weighted sum of the signals is the log odds that the first candidate is right. */
export interface ConfidenceModel {
  readonly weights: Signals;
  readonly firmFrom: number;
}

export function signalsOf(evidence: Evidence): Signals {
  const { score, runnerUp, requestWords, strongestWord, othersWords, hasWholeName, agreement } = evidence;
  return {
    bias: 1,
    score: Math.log(score),
    lead: 1 - runnerUp / score,
    gap: score - runnerUp,
    // A long request scores lower for as good a match.
    requestWords: Math.log(1 + requestWords),
    strongestWord,
    othersWords,
    wholeName: Number(hasWholeName),
    ...(agreement !== undefined && { agreement }),
  };
}

export function oddsOf(signals: Signals, weights: Signals): number {
  return Object.entries(signals).reduce((sum, [signal, value]) => sum + value * (weights[signal] ?? 0), 0);
}

/** `npm run bench -- confidence FOLDER --fit` fits the weights. */
export function isFirm(
  evidence: Evidence,
  { weights, firmFrom }: ConfidenceModel = evidence.agreement === undefined ? FITTED.request : FITTED.intent,
): boolean {
  return oddsOf(signalsOf(evidence), weights) >= firmFrom;
}
