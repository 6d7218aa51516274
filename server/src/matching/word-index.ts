import type { Card } from './card';
import { featuresOfCard, featuresOfExample } from './card-features';
import { MAX_TEXT_LENGTH } from './clauses';
import type { Coverage } from './confidence';
import { eachFeature, stemOf, type FeatureKey, type Features } from './features';
import { InvertedIndex, Postings, type IndexedDocument } from './inverted-index';
import type { Query } from './query';
import { displayWords } from './display-words';
import { Spellings } from './spellings';
import { termsOf, type Word } from './words';

/** Added to the card count: among a handful of skills, a word that all have can still be rare. */
const SMOOTHING_SKILLS = 5;
const EXAMPLE_WEIGHT = 0.5;
/** The weight of a similar spelling. It is higher for a word that no card has, which may be a typo. */
const NEAR_WEIGHT = 0.3;
const UNKNOWN_WORD_NEAR_WEIGHT = 0.7;
/** A word that is spelt less alike than this is not shown as a match. */
const SHOWN_SIMILARITY = 0.4;

/** A card's own text, or one of its examples. */
type Passage = IndexedDocument<FeaturePostings>;

/** A card as the index holds it. */
export interface Indexed extends Passage {
  readonly card: Card;
  readonly examples: readonly (Passage & { readonly query: string; readonly use: boolean })[];
}

class FeaturePostings extends Postings<FeatureKey> {
  /** How many cards claim the feature. Examples do not count, so leaving one out moves no other score. */
  cardCount = 0;
  stem: string | undefined;
}

type Take = (postings: FeaturePostings, weight: number) => void;

/**
 * Scores cards by the cosine of their features and a request's. Rarity weighs the request's side alone,
 * so a card's weights never depend on other cards, and one can be replaced without touching the rest.
 */
export class WordIndex {
  private readonly index = new InvertedIndex<FeatureKey, FeaturePostings>();
  private readonly spellings = new Spellings<FeaturePostings>();
  private size = 0;

  add(card: Card): Indexed {
    this.size++;
    const examples = (card.examples ?? []).map(({ query, use }) => ({
      ...this.post(featuresOfExample(query), false),
      query: query.trim(),
      use,
    }));
    return { ...this.post(featuresOfCard(card), true), card, examples };
  }

  remove(indexed: Indexed): void {
    this.size--;
    this.withdraw(indexed, true);
    for (const example of indexed.examples) this.withdraw(example, false);
  }

  /** The scorer is good until the next call. */
  scorer(query: Query, withoutOwnExample = false): (indexed: Indexed) => number {
    const sums = this.index.scratch().fill(0);
    const length = this.weigh(query, (postings, weight) => postings.addTo(sums, weight));
    const leftOut = withoutOwnExample ? requestOf(query) : undefined;
    return ({ slot, examples }) => {
      // Rounded, as the order of the sum depends on the order in which cards came.
      const score = Math.fround((sums[slot] ?? 0) / length);
      if (examples.length === 0) return score;
      let [fit, misfit] = [0, 0];
      for (const example of examples) {
        const similarity = example.query === leftOut ? 0 : Math.fround((sums[example.slot] ?? 0) / length);
        if (example.use) fit = Math.max(fit, similarity);
        else misfit = Math.max(misfit, similarity);
      }
      return (score + (1 - score) * EXAMPLE_WEIGHT * fit) * (1 - Math.max(0, misfit - fit));
    };
  }

  /** False only where the card scores below `least`. Much quicker than scoring, and good until the index changes. */
  reachOf(indexed: Indexed, least: number): (query: Query) => boolean {
    const held = new Map<FeatureKey, number>();
    for (const passage of [indexed, ...indexed.examples])
      for (const postings of passage.postings) {
        const weight = Math.abs(postings.weightOf(passage.slot)) * (passage === indexed ? 1 : EXAMPLE_WEIGHT);
        held.set(postings.key, (held.get(postings.key) ?? 0) + weight);
      }
    // Requests repeat the same few thousand words.
    const gains = new Map<FeatureKey, number>();
    const gainOf = (feature: FeatureKey, stem: string | undefined): number => {
      if (stem === undefined && !held.has(feature)) return 0;
      let gain = gains.get(feature);
      if (gain === undefined) {
        let sum = 0;
        this.weighFeature(feature, 1, stem, ({ key }, weight) => (sum += weight * (held.get(key) ?? 0)));
        gains.set(feature, (gain = sum));
      }
      return gain;
    };
    return ({ features }) => {
      let most = 0;
      for (const { feature, weight, stem } of features) most += weight * gainOf(feature, stem);
      // The score divides by the request's length, of which a small part mostly settles it.
      let room = (most / least) ** 2;
      for (const { feature, weight } of features)
        if ((room -= (weight * this.rarityOf(this.index.postings.get(feature))) ** 2) < 0) return false;
      return most > 0;
    };
  }

  coverage(query: Query, { card, slot }: Indexed): Coverage {
    let matched = 0;
    for (const { feature, weight } of query.features) {
      const postings = this.index.postings.get(feature);
      if (postings && postings.weightOf(slot) > 0) matched += weight * this.rarityOf(postings);
    }
    const features = new Set(query.features.map(({ feature }) => feature));
    const name = termsOf(card.name.slice(0, MAX_TEXT_LENGTH));
    return {
      skills: this.size,
      matched: matched / this.rarityOf(undefined),
      hasWholeName: name.length > 0 && name.every(({ key }) => features.has(key)),
    };
  }

  /** The words of the request that raise the card's score, and those that lower it. */
  explain(
    query: Query,
    indexed: Indexed,
    withoutOwnExample = false,
  ): { matchedWords: string[]; excludedWords: string[] } {
    const examples = indexed.examples.filter(
      (example) => example.use && !(withoutOwnExample && example.query === requestOf(query)),
    );
    const heldIn = (postings: FeaturePostings | undefined): number =>
      ([indexed, ...examples].map(({ slot }) => postings?.weightOf(slot)).find(Boolean) ?? 0) *
      this.rarityOf(postings);
    const tallies = new Map<Word, number>();
    eachFeature(query.text, (feature, weight, word) => {
      const stem = stemOf(feature, word.term);
      const near = stem === undefined ? [] : this.spellings.near(stem, feature);
      const held = near
        .filter(({ similarity }) => similarity >= SHOWN_SIMILARITY)
        .reduce(
          (sum, { value, similarity }) => sum + NEAR_WEIGHT * similarity * heldIn(value),
          heldIn(this.index.postings.get(feature)),
        );
      tallies.set(word, (tallies.get(word) ?? 0) + weight * held);
    });
    const spell = (sign: number): string[] =>
      displayWords(
        query.text,
        [...tallies]
          .map(([word, weight]) => ({ word, weight: weight * sign }))
          .filter(({ weight }) => weight > 0),
      );
    return { matchedWords: spell(1), excludedWords: spell(-1) };
  }

  /** Gives each feature that the request matches, exactly or nearly, with its weight. Returns the request's length. */
  private weigh(query: Query, take: Take): number {
    let squares = 0;
    for (const { feature, weight, stem } of query.features)
      squares += this.weighFeature(feature, weight, stem, take) ** 2;
    return Math.sqrt(squares) || 1;
  }

  /** The same for one feature. Returns its weight in the request. */
  private weighFeature(feature: FeatureKey, weight: number, stem: string | undefined, take: Take): number {
    const postings = this.index.postings.get(feature);
    const rarity = this.rarityOf(postings);
    if (postings) take(postings, weight * rarity);
    if (stem !== undefined) {
      const nearWeight = postings?.cardCount ? NEAR_WEIGHT : UNKNOWN_WORD_NEAR_WEIGHT;
      for (const { value, similarity } of this.spellings.near(stem, feature))
        take(value, weight * Math.min(rarity, this.rarityOf(value)) * nearWeight * similarity);
    }
    return weight * rarity;
  }

  private rarityOf(postings: FeaturePostings | undefined): number {
    return Math.log(1 + (this.size + SMOOTHING_SKILLS) / ((postings?.cardCount || 1) + 0.5));
  }

  private post(features: Features, isCard: boolean): Passage {
    const weights = Array.from(features.values(), ({ weight }) => weight);
    const passage = this.index.add([...features.keys()], weights, (feature) => {
      const postings = new FeaturePostings(feature);
      postings.stem = features.get(feature)?.stem;
      if (postings.stem !== undefined) this.spellings.add(postings.stem, postings);
      return postings;
    });
    if (isCard)
      passage.postings.forEach((postings, at) => (weights[at] as number) > 0 && postings.cardCount++);
    return passage;
  }

  private withdraw(passage: Passage, isCard: boolean): void {
    for (const postings of passage.postings) {
      if (isCard && postings.weightOf(passage.slot) > 0) postings.cardCount--;
      if (postings.stem !== undefined && postings.slots.length === 1) this.spellings.remove(postings.stem);
    }
    this.index.remove(passage);
  }
}

function requestOf(query: Query): string {
  return (query.request ?? query.text).trim();
}
