import { hashOfPair } from '../hash';
import type { WeightedProfile } from './similarity-index';
import { hasTerm, type Profile } from './profile';

// The log odds that one request fits two cards is the sum of the parts below; above 0, they overlap.
const WEIGHTS = {
  bias: 3.9,
  /** Logarithm of the cosine of their words. */
  similarity: 1.9,
  /** Logarithm of each card's crowd (see `quickOdds`). Many near cards mean a common topic, not the same task. */
  smallerCrowd: -0.3,
  largerCrowd: -1.3,
  /** Logarithm of the number of shared words. Two short texts are often similar by chance. */
  sharedWords: 1,
  /** The rarity of the shared words. It corrects for small registries, where even common words draw no crowd. */
  sharedRarity: -2.1,
  /** The weight of the subjects in each name that the other card lacks. */
  ownSubjects: -3,
  /** Each has an important word that the other lacks. */
  ownWords: -1.3,
  /** The share of each name that the other name has too. */
  similarNames: 0.55,
  /** `pdf` and `acme-pdf`, or one name twice. */
  nestedNames: 1.85,
  /** `mail-send` and `mail-search`: one author, who meant them to differ. */
  samePrefix: -1.1,
  /** `mail-send-py` and `chat-send-py`: names from one template. */
  sameTemplate: -1.6,
  /** A one-word name is usually a product's, and does not narrow the task. */
  bareNames: 0.45,
  /** Few words match across languages, so a match is stronger evidence. */
  twoLanguages: 1.6,
  /** Whole phrases in common between texts that otherwise differ: a template. */
  sameWording: -22,
};

/** Up to these odds, about every second pair is no real overlap. */
export const FIRM_ODDS = 0.55;

const MEANING_WEIGHT = 4;
/** Texts on different subjects come this near in meaning by chance. */
const CHANCE_SIMILARITY = 0.2;
/** The cap on `wordOdds`. It lets most pairs be dismissed without computing that. */
export const BEST_WORD_ODDS = 1;
const WEAK_NAME_WEIGHT = 0.3;
const PHRASE_LENGTH = 4;
/** Added to the phrase count, so that a phrase or two in a short text does not look like a template. */
const SMOOTHING_PHRASES = 8;
/** Caps the template penalty, as a real rival may have been copied from the other's text. */
const MAX_WORDING = 0.08;

/** The cheap part. A card's crowd is the number of cards about as similar to it as the other one is. */
export function quickOdds(
  a: Profile,
  b: Profile,
  similarity: number,
  crowd: number,
  otherCrowd: number,
): number {
  let commonParts = 0;
  for (let at = 0; at < a.nameParts.length; at++)
    if (b.nameParts.includes(a.nameParts[at] as string)) commonParts++;
  const isNested = commonParts === Math.min(a.nameParts.length, b.nameParts.length);
  const hasSamePrefix = a.nameParts[0] === b.nameParts[0] && a.card.name !== b.card.name;
  return (
    WEIGHTS.bias +
    WEIGHTS.similarity * Math.log(similarity) +
    WEIGHTS.smallerCrowd * Math.log(Math.min(crowd, otherCrowd)) +
    WEIGHTS.largerCrowd * Math.log(Math.max(crowd, otherCrowd)) +
    WEIGHTS.nestedNames * Number(isNested && !hasSamePrefix) +
    WEIGHTS.samePrefix * Number(!isNested && hasSamePrefix) +
    WEIGHTS.sameTemplate * Number(!isNested && commonParts > 1) +
    WEIGHTS.bareNames * (Number(a.nameParts.length === 1) + Number(b.nameParts.length === 1)) +
    WEIGHTS.twoLanguages * Number(a.isChinese !== b.isChinese)
  );
}

/** The part that depends on which words the two share, and which they do not. */
export function wordOdds(a: WeightedProfile, b: WeightedProfile): number {
  const { count, rarity } = sharedBy(a, b.profile);
  return (
    WEIGHTS.sharedWords * Math.log(1 + count) +
    WEIGHTS.sharedRarity * rarity +
    WEIGHTS.ownSubjects * (ownSubjects(a, b.profile) + ownSubjects(b, a.profile)) +
    WEIGHTS.ownWords * Math.min(ownWord(a, b.profile), ownWord(b, a.profile)) +
    WEIGHTS.similarNames * Math.min(nameCoverage(a, b.profile), nameCoverage(b, a.profile))
  );
}

/** Never above 0. `wording` comes from `sameWording`. */
export function wordingOdds(wording: number, similarity: number): number {
  return WEIGHTS.sameWording * Math.min(MAX_WORDING, (1 - similarity) * wording);
}

/** Never below 0, so that a warning does not come and go while vectors are fetched. */
export function meaningOdds(cosine: number): number {
  return MEANING_WEIGHT * Math.max(0, cosine - CHANCE_SIMILARITY);
}

/** The share of the shorter text's phrases that the other has too. */
export function sameWording(a: Profile, b: Profile): number {
  const first = phrasesOf(a);
  const second = phrasesOf(b);
  const shared = first.filter((phrase) => second.includes(phrase)).length;
  return shared / (Math.min(first.length, second.length) + SMOOTHING_PHRASES);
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
    if (key >= 0) count += Math.min(1, weight, otherWeight);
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

function ownWord(own: WeightedProfile, other: Profile): number {
  const { keys } = own.profile;
  let most = 0;
  for (let at = 0; at < keys.length; at++) {
    const share = shareOf(own, at);
    const key = keys[at] as number;
    if (share > most && key >= 0 && !other.keys.includes(key)) most = share;
  }
  return most;
}

function shareOf({ profile, words, length }: WeightedProfile, at: number): number {
  return ((profile.weights[at] as number) * (words[at]?.rarity ?? 0)) / length;
}

function nameCoverage({ profile, words }: WeightedProfile, other: Profile): number {
  let covered = 0;
  let all = 0;
  profile.name.forEach((term) => {
    const weight =
      (words[profile.keys.indexOf(term.key)]?.rarity ?? 0) * (term.isWeak ? WEAK_NAME_WEIGHT : 1);
    all += weight;
    if (other.name.some(({ key }) => key === term.key)) covered += weight;
  });
  return all && covered / all;
}

function phrasesOf({ terms }: Profile): number[] {
  const keys = terms.filter(({ kind }) => kind !== 'character').map(({ key }) => key);
  const phrases = keys
    .slice(PHRASE_LENGTH - 1)
    .map((_, at) => keys.slice(at, at + PHRASE_LENGTH).reduce(hashOfPair));
  return [...new Set(phrases)];
}
