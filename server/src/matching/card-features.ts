import { clausesOfCard, type Card } from './card';
import { featuresOf, type Features } from './features';

const REPETITION_CEILING = 5;
const NAME_TIMES = 1.5;
/** The name counts by itself too, so that a long description does not drown it. */
const NAME_SHARE = 0.2;
const REFUSAL_WEIGHT = 0.6;
/** Added to every description's length, or one of a single word would match that word too well. */
const PADDING = 2.1;

/** A vector of about length 1. Words that the card refuses have negative weights. */
export function featuresOfCard(card: Card): Features {
  const { claims, refusals } = clausesOfCard(card);
  const features = featuresOf(
    [
      [card.name, NAME_TIMES],
      [claims, 1],
    ],
    REPETITION_CEILING,
  );
  const length = lengthOf(features, PADDING);
  for (const own of features.values()) own.weight /= length;
  const named = featuresOf([[card.name, 1]], 1);
  const nameShare = NAME_SHARE / lengthOf(named, 0.7);
  for (const [feature, { weight }] of named) {
    const own = features.get(feature);
    if (own) own.weight += weight * nameShare;
  }
  // What is both claimed and refused ("PDF files; not for scanned PDF files") stays claimed.
  for (const [feature, { weight, stem }] of featuresOf([[refusals, 1]], 1))
    if (!features.has(feature)) features.set(feature, { weight: (-REFUSAL_WEIGHT * weight) / length, stem });
  return features;
}

export function featuresOfExample(query: string): Features {
  const features = featuresOf([[query, 1]], REPETITION_CEILING);
  const length = lengthOf(features, 0);
  for (const own of features.values()) own.weight /= length;
  return features;
}

function lengthOf(features: Features, padding: number): number {
  let squares = padding ** 2;
  for (const { weight } of features.values()) squares += weight ** 2;
  return Math.sqrt(squares);
}
