import { meaningOf } from './card';
import { featuresOf, type FeatureKey, type Weighted } from './features';

/** A request read once, to be ranked any number of times by any ranker. */
export interface Query {
  /** The request, after its intent if it has one. */
  readonly text: string;
  /** Where there is an intent: the request alone. */
  readonly request?: string;
  /** What an embedding model is given. */
  readonly meaning: string;
  readonly features: readonly Readonly<Weighted & { feature: FeatureKey }>[];
}

type Part = readonly [text: string, times: number];

/** Caps the weight of a repeated word, as in pasted code. */
const REPETITION_CEILING = 2.5;
/** The first sentence mostly says what is wanted, and the rest gives details. */
const OPENING_TIMES = 0.7;
/** Beside an intent, the request still adds names that the model left out. */
const REQUEST_TIMES = 0.5;
/** A word that the intent's name, its text and the request all have is what the request is about. */
const INTENT_REPETITION_CEILING = 4;
const INTENT_NAME = /^[\w-]+(?=[:：])/;

export function prepareQuery(text: string): Query {
  return { text, meaning: meaningOf(text), features: featuresFor(partsOf(text, 1), REPETITION_CEILING) };
}

/** An intent is the request restated as the description of a skill that would serve it. */
export function prepareWithIntent(request: string, intent: string | undefined): Query {
  if (intent === undefined) return prepareQuery(request);
  const [name = ''] = INTENT_NAME.exec(intent) ?? [];
  const parts: Part[] = [[intent, 1], [name, 1], ...partsOf(request, REQUEST_TIMES)];
  return {
    text: `${intent}\n${request}`,
    request,
    meaning: meaningOf(intent),
    features: featuresFor(parts, INTENT_REPETITION_CEILING),
  };
}

function partsOf(request: string, times: number): Part[] {
  const [opening = ''] = request.split(/[.?!]\s|[。\n]/, 1);
  return [
    [request, times],
    [opening, times * OPENING_TIMES],
  ];
}

function featuresFor(parts: readonly Part[], ceiling: number): Query['features'] {
  return [...featuresOf(parts, ceiling)].map(([feature, { weight, stem }]) => ({ feature, weight, stem }));
}
