import { hashOfPair } from '../hash';
import type { WeightedProfile } from './similarity-index';
import { hasTerm, type Profile } from './profile';
import weights from './weights.json';

/** The cheap features. */
interface QuickFeatures {
  /** Always 1. */
  bias: number;
  /** Logarithm of the cosine of their words. */
  similarity: number;
  /** Logarithm of each card's crowd (see `quickFeatures`). Many near cards mean a common topic, not the same task. */
  smallerCrowd: number;
  largerCrowd: number;
  /** `pdf` and `acme-pdf`, or one name twice. */
  nestedNames: number;
  /** `mail-send` and `mail-search`: one author, who meant them to differ. */
  samePrefix: number;
  /** `mail-send-py` and `chat-send-py`: names from one template. */
  sameTemplate: number;
  /** Few words match across languages, so a match is stronger evidence. */
  twoLanguages: number;
}

/** Which words the two share, and which they do not. */
interface WordFeatures {
  /** Logarithm of the number of shared words. Two short texts are often similar by chance. */
  sharedWords: number;
  /** The rarity of the shared words. It corrects for small registries, where even common words draw no crowd. */
  sharedRarity: number;
  /** The weight of the subjects in each name that the other card lacks. */
  ownSubjects: number;
}

/** The log odds that one request fits two cards is the weighted sum of these; above 0, they overlap. */
export interface Features {
  readonly quick: QuickFeatures;
  readonly words: WordFeatures;
  /** Whole phrases in common between texts that otherwise differ: a template. */
  readonly wording: { sameWording: number };
}

/** Written by `npm run bench -- fit-overlap`. */
const WEIGHTS: Record<string, number> = weights;

/** Up to these odds a pair is in doubt, and its finding is info. */
export const FIRM_ODDS = 0.55;

const MEANING_WEIGHT = 4;
/** Texts on different subjects come this near in meaning by chance. */
const CHANCE_SIMILARITY = 0.2;
/** The cap on the odds from `wordFeatures`. It lets most pairs be dismissed without computing those. */
export const BEST_WORD_ODDS = 1;
const PHRASE_LENGTH = 4;
/** A Chinese word is about two characters, and each starts a pair. */
const TERMS_PER_CHINESE_WORD = 2;
/** Added to the phrase count, so that a phrase or two in a short text does not look like a template. */
const SMOOTHING_PHRASES = 8;
/** Caps the template penalty, as a real rival may have been copied from the other's text. */
const MAX_WORDING = 0.08;

export function oddsOf(features: Features[keyof Features]): number {
  let odds = 0;
  for (const name in features) odds += (WEIGHTS[name] as number) * features[name as keyof typeof features];
  return odds;
}

/** A card's crowd is the number of cards about as similar to it as the other one is. */
export function quickFeatures(
  a: Profile,
  b: Profile,
  similarity: number,
  crowd: number,
  otherCrowd: number,
): QuickFeatures {
  let commonParts = 0;
  for (let at = 0; at < a.nameParts.length; at++)
    if (b.nameParts.includes(a.nameParts[at] as string)) commonParts++;
  const isNested = commonParts === Math.min(a.nameParts.length, b.nameParts.length);
  const hasSamePrefix = a.nameParts[0] === b.nameParts[0] && a.card.name !== b.card.name;
  return {
    bias: 1,
    similarity: Math.log(similarity),
    smallerCrowd: Math.log(Math.min(crowd, otherCrowd)),
    largerCrowd: Math.log(Math.max(crowd, otherCrowd)),
    nestedNames: Number(isNested && !hasSamePrefix),
    samePrefix: Number(!isNested && hasSamePrefix),
    sameTemplate: Number(!isNested && commonParts > 1),
    twoLanguages: Number(a.isChinese !== b.isChinese),
  };
}

export function wordFeatures(a: WeightedProfile, b: WeightedProfile): WordFeatures {
  const { count, rarity } = sharedBy(a, b.profile);
  return {
    sharedWords: Math.log(1 + count),
    sharedRarity: rarity,
    ownSubjects: ownSubjects(a, b.profile) + ownSubjects(b, a.profile),
  };
}

/** Its weight must be negative, as pairs are dismissed before it is known. `wording` comes from `sameWording`. */
export function wordingFeatures(wording: number, similarity: number): Features['wording'] {
  return { sameWording: Math.min(1, ((1 - similarity) * wording) / MAX_WORDING) };
}

/** Never below 0, so that a warning does not come and go while vectors are fetched. */
export function meaningOdds(cosine: number): number {
  return MEANING_WEIGHT * Math.max(0, cosine - CHANCE_SIMILARITY);
}

/** The share of the shorter text's phrases that the other has too. */
export function sameWording(a: Profile, b: Profile): number {
  const scale = a.isChinese && b.isChinese ? TERMS_PER_CHINESE_WORD : 1;
  const first = phrasesOf(a, scale * PHRASE_LENGTH);
  const second = phrasesOf(b, scale * PHRASE_LENGTH);
  const shared = first.filter((phrase) => second.includes(phrase)).length;
  return shared / (Math.min(first.length, second.length) + scale * SMOOTHING_PHRASES);
}

function sharedBy({ profile, words }: WeightedProfile, other: Profile): { count: number; rarity: number } {
  let count = 0;
  let product = 0;
  let rarities = 0;
  for (let at = 0; at < words.length; at++) {
    const key = profile.keys[at] as number;
    const otherAt = other.keys.indexOf(key);
    if (otherAt < 0) continue;
    const weight = profile.weights[at] as number;
    const otherWeight = other.weights[otherAt] as number;
    const rarity = words[at]?.rarity ?? 0;
    count += Math.min(1, weight, otherWeight);
    product += weight * otherWeight * rarity ** 2;
    rarities += weight * otherWeight * rarity ** 3;
  }
  return { count, rarity: rarities / product };
}

function ownSubjects(own: WeightedProfile, other: Profile): number {
  const { isChinese, name, subjects } = own.profile;
  // A Chinese description does not repeat an English name. Beside `hotel_booking`, "flight" is still a subject.
  const isSibling = isChinese && name.some(({ key }) => other.name.some((term) => term.key === key));
  const lacking = (isSibling ? name : subjects).filter((term) => !hasTerm(other, term));
  return Math.hypot(...lacking.map(({ key }) => shareOf(own, own.profile.keys.indexOf(key))));
}

function shareOf({ profile, words, length }: WeightedProfile, at: number): number {
  return ((profile.weights[at] as number) * (words[at]?.rarity ?? 0)) / length;
}

function phrasesOf({ terms }: Profile, length: number): number[] {
  const keys = terms.filter(({ kind }) => kind !== 'character').map(({ key }) => key);
  const phrases = keys.slice(length - 1).map((_, at) => keys.slice(at, at + length).reduce(hashOfPair));
  return [...new Set(phrases)];
}
