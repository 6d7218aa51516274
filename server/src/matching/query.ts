import { meaningOf } from './card';
import { featuresOf, type FeatureKey, type Weighted } from './features';

/** A request read once, to be ranked any number of times by any ranker. */
export interface Query {
  readonly text: string;
  /** What an embedding model is given. */
  readonly meaning: string;
  readonly features: readonly Readonly<Weighted & { feature: FeatureKey }>[];
}

/** Caps the weight of a repeated word, as in pasted code. */
const REPETITION_CEILING = 2.5;
/** The first sentence mostly says what is wanted, and the rest gives details. */
const OPENING_TIMES = 0.7;

export function prepareQuery(text: string): Query {
  const [opening = ''] = text.split(/[.?!]\s|[。\n]/, 1);
  const weighted = featuresOf(
    [
      [text, 1],
      [opening, OPENING_TIMES],
    ],
    REPETITION_CEILING,
  );
  const features = [...weighted].map(([feature, { weight, stem }]) => ({ feature, weight, stem }));
  return { text, meaning: meaningOf(text), features };
}
