import FITTED from './confidence-weights.json';

/** How far to trust an estimate. `weak` is a best guess, and `none` means that no skill fits. */
export type Confidence = 'firm' | 'weak' | 'none';

/** Added to the lead over the runner-up, so that its logarithm is not ruled by near ties. */
const GAP_PADDING = 0.02;
/** The weights were fitted on no smaller registry. */
const FEWEST_SKILLS = 20;

/** How a request and one card share their words. */
export interface Coverage {
  readonly skills: number;
  /** The shared words and phrases, each 1 if no other card has it. Unlike the score, it does not fall as texts grow. */
  readonly matched: number;
  /** The request has every word of the card's name. */
  readonly hasWholeName: boolean;
}

/** What is known of the first candidate. Scores are by words alone, as the weights were fitted on those. */
export interface Evidence extends Coverage {
  readonly score: number;
  readonly runnerUp: number;
  readonly hasIntent: boolean;
}

export type Signals = Readonly<Record<string, number>>;

/** A logistic regression: the weighted sum of the signals is the log odds that the first candidate is right. */
export interface ConfidenceModel {
  readonly weights: Signals;
  readonly firmFrom: number;
}

export function signalsOf({ score, runnerUp, skills, matched, hasWholeName }: Evidence): Signals {
  return {
    bias: 1,
    score: Math.log(score),
    gap: Math.log(score - runnerUp + GAP_PADDING),
    matched: Math.log(1 + matched),
    // Among more skills, one is likelier to match by chance.
    skills: Math.log(Math.max(FEWEST_SKILLS, skills)),
    wholeName: Number(hasWholeName),
  };
}

export function oddsOf(signals: Signals, weights: Signals): number {
  return Object.entries(signals).reduce((sum, [signal, value]) => sum + value * (weights[signal] ?? 0), 0);
}

/** `npm run bench -- confidence FOLDER --fit` fits the weights. */
export function isFirm(
  evidence: Evidence,
  { weights, firmFrom }: ConfidenceModel = evidence.hasIntent ? FITTED.intent : FITTED.request,
): boolean {
  return oddsOf(signalsOf(evidence), weights) >= firmFrom;
}
