import { meaningOf } from './card';
import { featuresOf, type Feature } from './features';

/** A request read once, to be ranked any number of times by any ranker. */
export interface Query {
  readonly text: string;
  /** What an embedding model is given. */
  readonly meaning: string;
  readonly features: readonly Feature[];
  /** One for each feature. */
  readonly weights: readonly number[];
}

/** A request that repeats a word, as pasted code does, is little more about it. */
const REPETITION_CEILING = 2.5;

export function prepareQuery(text: string): Query {
  const features = featuresOf([[text, 1]], REPETITION_CEILING);
  return { text, meaning: meaningOf(text), features: [...features.keys()], weights: [...features.values()] };
}
