import { clausesOfCard, type Card } from './card';
import { featuresOf, type Features } from './features';

const REPETITION_CEILING = 5;
const NAME_TIMES = 1.5;
/** The name counts by itself too, so that a long description does not drown it. */
const NAME_SHARE = 0.2;
const REFUSAL_WEIGHT = 0.6;
/** Added to every description's length, or one of a single word would match that word too well. */
const PADDING = 3;

/** Of about length 1. What the card refuses weighs less than nothing. */
export function featuresOfCard(card: Card): Features {
  const { claims, refusals } = clausesOfCard(card);
  const claimed = featuresOf(
    [
      [card.name, NAME_TIMES],
      [claims, 1],
    ],
    REPETITION_CEILING,
  );
  const named = featuresOf([[card.name, 1]], 1);
  const length = lengthOf(claimed, PADDING);
  const features: Features = new Map();
  addTo(features, claimed, 1 / length);
  addTo(features, named, NAME_SHARE / lengthOf(named, 1));
  // What is both claimed and refused ("PDF files; not for scanned PDF files") stays claimed.
  for (const [feature, weight] of featuresOf([[refusals, 1]], 1))
    if (!claimed.has(feature)) features.set(feature, (-REFUSAL_WEIGHT * weight) / length);
  return features;
}

export function featuresOfExample(query: string): Features {
  const own = featuresOf([[query, 1]], REPETITION_CEILING);
  return addTo(new Map(), own, 1 / lengthOf(own, 0));
}

function addTo(sum: Features, features: Features, factor: number): Features {
  for (const [feature, weight] of features) sum.set(feature, (sum.get(feature) ?? 0) + weight * factor);
  return sum;
}

function lengthOf(features: Features, padding: number): number {
  let squares = padding ** 2;
  for (const weight of features.values()) squares += weight ** 2;
  return Math.sqrt(squares);
}
