import { byIdentity, meaningOfCard, wordingOf, type Card } from '../card';
import { derived } from '../../base/derived';
import type { TextSimilarity } from '../embedding-space';
import { displayWords } from '../display-words';
import { canNameSubject, isGeneralAction, wordsOf, type Word } from '../words';
import { areDistinct } from './boundary';
import { SimilarityIndex, type Similar } from './similarity-index';
import { MAX_DUPLICATES, NearDuplicates } from './near-duplicates';
import {
  BEST_WORD_ODDS,
  FIRM_ODDS,
  meaningOdds,
  oddsOf,
  quickFeatures,
  sameWording,
  wordFeatures,
  wordingFeatures,
  type Features,
} from './odds';
import { profileOf, weightIn, type Profile } from './profile';
import { sharedRequest } from './shared-request';

/** Below the first, two cards never overlap. Below the second, they are not listed as neighbours. */
const MIN_SIMILARITY = 0.15;
const MIN_RIVAL_SIMILARITY = 0.04;
/** Cards of one name that are this similar are one skill, perhaps in two versions. */
const COPY_SIMILARITY = 0.7;
/** A neighbour counts towards a card's crowd from this share of the pair's similarity. */
const AS_NEAR = 0.6;
const MAX_CROWD = 20;
/** The crowd assumed for two cards of one name, however many others are near. */
const NAMESAKE_CROWD = 2;

export interface Neighbour<Skill> {
  readonly skill: Skill;
  /** The cosine of their words, from 0 to 1. */
  readonly score: number;
  /** By words alone it is a borderline overlap, or none. */
  readonly isDoubtful?: boolean;
  /** A near-duplicate. At most `MAX_DUPLICATES` are given. */
  readonly isDuplicate?: boolean;
}

/** Copies of one card count once, so they neither rival each other nor make their words look common. */
interface Entry<Skill> {
  readonly key: string;
  readonly profile: Profile;
  readonly copies: Map<Skill, Card>;
  meaning?: string;
}

interface Neighbourhood<Skill> {
  readonly nearest: readonly Similar<Entry<Skill>>[];
  /** The similarity of the nearest card of each other name, in descending order. */
  readonly crowd: readonly number[];
}

type Found<Skill> = Similar<Entry<Skill>> & Pick<Neighbour<Skill>, 'isDoubtful' | 'isDuplicate'>;

/** An incremental index of the cards that one request would fit equally well. */
export class Overlaps<Skill> {
  private readonly index = new SimilarityIndex<Entry<Skill>>();
  private readonly byKey = new Map<string, Entry<Skill>>();
  private readonly bySkill = new Map<Skill, Entry<Skill>>();
  /** Removed only at the next query: an edit to a skill's body adds the same card straight back. */
  private readonly abandoned = new Set<Entry<Skill>>();
  private readonly neighbourhoods = new Map<Entry<Skill>, Neighbourhood<Skill>>();
  private duplicates = new NearDuplicates(this.index);
  private isCurrent = true;

  add(skill: Skill, card: Card): void {
    const key = wordingOf(card);
    let entry = this.byKey.get(key);
    if (!entry) {
      this.byKey.set(key, (entry = { key, profile: profileOf(card), copies: new Map() }));
      this.index.add(entry);
      this.isCurrent = false;
    }
    entry.copies.set(skill, card);
    this.bySkill.set(skill, entry);
    this.abandoned.delete(entry);
  }

  remove(skill: Skill): void {
    const entry = this.bySkill.get(skill);
    this.bySkill.delete(skill);
    if (entry?.copies.delete(skill) && entry.copies.size === 0) this.abandoned.add(entry);
  }

  /** The texts that a `TextSimilarity` is asked about. */
  meanings(): string[] {
    return [...this.bySkill.values()].map(meaningOf);
  }

  /** The overlapping skills that pass `admits`, nearest first. */
  overlapping(
    skill: Skill,
    embeddings?: TextSimilarity,
    admits: (other: Skill) => boolean = () => true,
  ): Neighbour<Skill>[] {
    const entry = this.currentEntry(skill);
    if (!entry) return [];
    const found = new Map<Entry<Skill>, Found<Skill>>();
    for (const near of this.neighbourhoodOf(entry).nearest) {
      const overlap = this.overlapOf(entry, near, embeddings);
      if (overlap) found.set(near.item, overlap);
    }
    for (const duplicate of this.duplicates.of(entry, (other) => [...other.copies.keys()].some(admits))) {
      const weighed = found.get(duplicate.item) ?? duplicate;
      const isDoubtful = duplicate.isDoubtful && weighed.isDoubtful;
      found.set(duplicate.item, { ...weighed, isDoubtful, isDuplicate: true });
    }
    return found.size > 0 ? neighboursOf([...found.values()], admits) : [];
  }

  /** Whether or not they overlap, nearest first. */
  nearest(skill: Skill): Neighbour<Skill>[] {
    const entry = this.currentEntry(skill);
    return entry ? neighboursOf(this.index.similarTo(entry, MIN_RIVAL_SIMILARITY)) : [];
  }

  /** What the odds rest on, for each neighbour that nothing else rules out. For fitting the weights. */
  featuresOf(skill: Skill): Map<Skill, Features> {
    const entry = this.currentEntry(skill);
    const found = new Map<Skill, Features>();
    if (!entry) return found;
    for (const near of this.neighbourhoodOf(entry).nearest) {
      const quick = this.quickFeaturesOf(entry, near);
      const pair = comparePair(entry.profile, near.item.profile);
      if (!quick || pair.areDistinct) continue;
      const words = wordFeatures(this.index.weighed(entry), this.index.weighed(near.item));
      const wording = wordingFeatures(pair.sameWording, near.similarity);
      for (const other of near.item.copies.keys()) found.set(other, { quick, words, wording });
    }
    return found;
  }

  /** The words of the skill's claims that the rival has too, most important first. */
  contestedWords(skill: Skill, rival: Skill): string[] {
    const [own, other] = [skill, rival].map((one) => this.currentEntry(one)?.profile);
    if (!own || !other) return [];
    const weightOf = ({ term: { key, stem, isWeak } }: Word): number =>
      isWeak || !canNameSubject(stem)
        ? 0
        : weightIn(own, key) * weightIn(other, key) * this.index.rarityOf(key);
    const shared = wordsOf(own.claims)
      .map((word) => ({ word, weight: weightOf(word) }))
      .filter(({ weight }) => weight > 0);
    const subjects = shared.filter(({ word }) => !isGeneralAction(word.term.stem));
    return displayWords(own.claims, subjects.length > 0 ? subjects : shared);
  }

  /** A request that fits both, where one can be found in their own words. */
  sharedRequest(skill: Skill, rival: Skill): string | undefined {
    const [own, other] = [skill, rival].map((one) => this.bySkill.get(one)?.profile);
    return own && other && sharedRequestOf(own, other);
  }

  private currentEntry(skill: Skill): Entry<Skill> | undefined {
    if (!this.isCurrent || this.abandoned.size > 0) {
      for (const entry of this.abandoned) {
        this.byKey.delete(entry.key);
        this.index.remove(entry);
      }
      this.abandoned.clear();
      this.neighbourhoods.clear();
      this.index.updateWeights();
      this.duplicates = new NearDuplicates(this.index);
      this.isCurrent = true;
    }
    return this.bySkill.get(skill);
  }

  private neighbourhoodOf(entry: Entry<Skill>): Neighbourhood<Skill> {
    let neighbourhood = this.neighbourhoods.get(entry);
    if (!neighbourhood) {
      const { name } = entry.profile.card;
      const names = new Set([name]);
      const crowd: number[] = [];
      const nearest = this.index.similarTo(entry, MIN_SIMILARITY).filter(({ item, similarity }) => {
        const otherName = item.profile.card.name;
        if (crowd.length > MAX_CROWD) return otherName === name;
        if (!names.has(otherName)) crowd.push(similarity);
        names.add(otherName);
        return true;
      });
      this.neighbourhoods.set(entry, (neighbourhood = { nearest, crowd }));
    }
    return neighbourhood;
  }

  /** How many cards are about that similar to the entry. Each other name counts once. */
  private crowdAround(entry: Entry<Skill>, similarity: number): number {
    const { crowd } = this.neighbourhoodOf(entry);
    let count = crowd.length;
    while (count > 0 && (crowd[count - 1] as number) <= similarity * AS_NEAR) count--;
    return count;
  }

  /** Undefined for two versions of one skill, and for a pair in too large a crowd. */
  private quickFeaturesOf(
    entry: Entry<Skill>,
    { item: other, similarity }: Similar<Entry<Skill>>,
  ): Features['quick'] | undefined {
    const a = entry.profile;
    const b = other.profile;
    const areNamesakes = a.card.name === b.card.name;
    if (areNamesakes && similarity > COPY_SIMILARITY) return undefined;
    const ownCrowd = areNamesakes ? NAMESAKE_CROWD : this.crowdAround(entry, similarity);
    if (ownCrowd > MAX_CROWD) return undefined;
    const otherCrowd = areNamesakes ? NAMESAKE_CROWD : this.crowdAround(other, similarity);
    if (otherCrowd > MAX_CROWD) return undefined;
    return quickFeatures(a, b, similarity, ownCrowd, otherCrowd);
  }

  /** The cheap tests come first. */
  private overlapOf(
    entry: Entry<Skill>,
    near: Similar<Entry<Skill>>,
    embeddings: TextSimilarity | undefined,
  ): Found<Skill> | undefined {
    const features = this.quickFeaturesOf(entry, near);
    if (!features) return undefined;
    const { item: other, similarity } = near;
    const [a, b] = [entry.profile, other.profile];
    const quick = oddsOf(features);
    const byMeaning = meaningOdds(embeddings?.(meaningOf(entry), meaningOf(other)) ?? 0);
    if (quick + BEST_WORD_ODDS + byMeaning <= 0) return undefined;
    const beforeWording =
      quick +
      Math.min(BEST_WORD_ODDS, oddsOf(wordFeatures(this.index.weighed(entry), this.index.weighed(other))));
    if (beforeWording + byMeaning <= 0) return undefined;
    const pair = entry.key < other.key ? comparePair(a, b) : comparePair(b, a);
    const byWords = beforeWording + oddsOf(wordingFeatures(pair.sameWording, similarity));
    if (pair.areDistinct || byWords + byMeaning <= 0) return undefined;
    return { item: other, similarity, isDoubtful: byWords <= FIRM_ODDS };
  }
}

/** What depends on the two cards alone, and so outlasts edits to others. */
const comparePair = derived((a: Profile, b: Profile) => ({
  areDistinct: areDistinct(a, b),
  sameWording: sameWording(a, b),
}));
const sharedRequestOf = derived(sharedRequest);

function meaningOf<Skill>(entry: Entry<Skill>): string {
  return (entry.meaning ??= meaningOfCard(entry.profile.card));
}

function neighboursOf<Skill>(
  found: readonly Found<Skill>[],
  admits: (other: Skill) => boolean = () => true,
): Neighbour<Skill>[] {
  return found
    .flatMap(({ item, similarity, isDoubtful, isDuplicate }) =>
      [...item.copies]
        .filter(([skill]) => admits(skill))
        .map(([skill, card]) => ({ skill, card, score: similarity, isDoubtful, isDuplicate })),
    )
    .sort((a, b) => b.score - a.score || byIdentity(a.card, b.card));
}

/** Whether there may be more near-duplicates than these. */
export function mayBeCutShort(neighbours: readonly Neighbour<unknown>[]): boolean {
  return neighbours.filter(({ isDuplicate }) => isDuplicate).length >= MAX_DUPLICATES;
}
