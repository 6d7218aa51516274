import { meaningOf } from './card';
import { featuresOf, type FeatureKey, type Weighted } from './features';

/** A request read once, to be ranked any number of times by any ranker. */
export interface Query {
  /** The request, after its intent if it has one. */
  readonly text: string;
  /** Where there is an intent: the request alone. */
  readonly request?: Query;
  /** What an embedding model is given. */
  readonly meaning: string;
  readonly features: readonly Readonly<Weighted & { feature: FeatureKey }>[];
}

/** Caps the weight of a repeated word, as in pasted code. */
const REPETITION_CEILING = 2.5;
/** The first sentence mostly says what is wanted, and the rest gives details. */
const OPENING_TIMES = 0.7;
/** Beside an intent, the request still adds names that the model left out. */
const REQUEST_TIMES = 0.5;

export function prepareQuery(text: string): Query {
  return { text, meaning: meaningOf(text), features: featuresFor(text, '') };
}

/** An intent is the request restated as the description of a skill that would serve it. */
export function prepareWithIntent(request: string, intent: string | undefined): Query {
  if (intent === undefined) return prepareQuery(request);
  return {
    text: `${intent}\n${request}`,
    request: prepareQuery(request),
    meaning: meaningOf(intent),
    features: featuresFor(intent, request),
  };
}

function featuresFor(text: string, restated: string): Query['features'] {
  const [opening = ''] = text.split(/[.?!]\s|[。\n]/, 1);
  const weighted = featuresOf(
    [
      [text, 1],
      [opening, OPENING_TIMES],
      [restated, REQUEST_TIMES],
    ],
    REPETITION_CEILING,
  );
  return [...weighted].map(([feature, { weight, stem }]) => ({ feature, weight, stem }));
}
