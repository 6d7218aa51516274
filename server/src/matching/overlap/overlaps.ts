import { byIdentity, meaningOfCard, wordingOf, type Card } from '../card';
import { derived } from '../../base/derived';
import type { TextSimilarity } from '../embedding-space';
import { spellOut } from '../spell-out';
import { wordsOf, type Word } from '../words';
import { areSetApart } from './boundary';
import { SimilarityIndex, type Similar } from './similarity-index';
import { MAX_DUPLICATES, NearDuplicates } from './near-duplicates';
import {
  BEST_WORD_ODDS,
  FIRM_ODDS,
  meaningOdds,
  outlineOdds,
  sameWording,
  wordingOdds,
  wordOdds,
} from './odds';
import { profileOf, weightIn, type Profile } from './profile';
import { sharedRequest } from './shared-request';

/** Less alike than the first, two cards never overlap; than the second, they are not even distant rivals. */
const MIN_LIKENESS = 0.15;
const MIN_RIVAL_LIKENESS = 0.04;
/** Namesakes this alike are one skill, perhaps in two versions. */
const COPY_LIKENESS = 0.7;
/** A neighbour with this share of a pair's likeness is about as near as the two are to each other. */
const AS_NEAR = 0.6;
const MAX_CROWD = 20;
/** The name singles two namesakes out, however many others are near. */
const NAMESAKE_CROWD = 2;

export interface Neighbour<Skill> {
  readonly skill: Skill;
  /** The cosine of their words, from 0 to 1. */
  readonly score: number;
  /** Their words alone make it an overlap only just, or not at all. */
  readonly isDoubtful?: boolean;
  /** It says the same, or nearly. Of these, only the first few are given. */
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
  /** The likeness of the nearest card of each other name, falling. */
  readonly crowd: readonly number[];
}

type Found<Skill> = Similar<Entry<Skill>> & Pick<Neighbour<Skill>, 'isDoubtful' | 'isDuplicate'>;

/** Finds the cards that one request would fit equally, among cards that come and go. */
export class Overlaps<Skill> {
  private readonly index = new SimilarityIndex<Entry<Skill>>();
  private readonly byKey = new Map<string, Entry<Skill>>();
  private readonly bySkill = new Map<Skill, Entry<Skill>>();
  /** Dropped only when next asked: an edit to a skill's body brings the same card straight back. */
  private readonly abandoned = new Set<Entry<Skill>>();
  private readonly neighbourhoods = new Map<Entry<Skill>, Neighbourhood<Skill>>();
  private duplicates = new NearDuplicates(this.index);
  private isSettled = true;

  add(skill: Skill, card: Card): void {
    const key = wordingOf(card);
    let entry = this.byKey.get(key);
    if (!entry) {
      this.byKey.set(key, (entry = { key, profile: profileOf(card), copies: new Map() }));
      this.index.add(entry);
      this.isSettled = false;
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

  /** Those that `admits` lets in, nearest first. */
  overlapping(
    skill: Skill,
    similarity?: TextSimilarity,
    admits: (other: Skill) => boolean = () => true,
  ): Neighbour<Skill>[] {
    const entry = this.settled(skill);
    if (!entry) return [];
    const found = new Map<Entry<Skill>, Found<Skill>>();
    for (const near of this.neighbourhoodOf(entry).nearest) {
      const overlap = this.overlapOf(entry, near, similarity);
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
    const entry = this.settled(skill);
    return entry ? neighboursOf(this.index.alike(entry, MIN_RIVAL_LIKENESS)) : [];
  }

  /** The words of the skill's claims that a rival has too, weightiest first. */
  contestedWords(skill: Skill, rival: Skill): string[] {
    const [own, other] = [skill, rival].map((one) => this.settled(one)?.profile);
    if (!own || !other) return [];
    const weightOf = ({ term: { key, stem, isWeak } }: Word): number =>
      isWeak || /^\d$/.test(stem) ? 0 : weightIn(own, key) * weightIn(other, key) * this.index.rarityOf(key);
    const weighted = wordsOf(own.claims).map((word) => ({ word, weight: weightOf(word) }));
    return spellOut(
      own.claims,
      weighted.filter(({ weight }) => weight > 0),
    );
  }

  /** A request that fits both, where one can be found in their own words. */
  sharedRequest(skill: Skill, rival: Skill): string | undefined {
    const [own, other] = [skill, rival].map((one) => this.bySkill.get(one)?.profile);
    return own && other && sharedRequestOf(own, other);
  }

  private settled(skill: Skill): Entry<Skill> | undefined {
    if (!this.isSettled || this.abandoned.size > 0) {
      for (const entry of this.abandoned) {
        this.byKey.delete(entry.key);
        this.index.remove(entry);
      }
      this.abandoned.clear();
      this.neighbourhoods.clear();
      this.index.settle();
      this.duplicates = new NearDuplicates(this.index);
      this.isSettled = true;
    }
    return this.bySkill.get(skill);
  }

  private neighbourhoodOf(entry: Entry<Skill>): Neighbourhood<Skill> {
    let neighbourhood = this.neighbourhoods.get(entry);
    if (!neighbourhood) {
      const { name } = entry.profile.card;
      const names = new Set([name]);
      const crowd: number[] = [];
      const nearest = this.index.alike(entry, MIN_LIKENESS).filter(({ item, likeness }) => {
        const otherName = item.profile.card.name;
        if (crowd.length > MAX_CROWD) return otherName === name;
        if (!names.has(otherName)) crowd.push(likeness);
        names.add(otherName);
        return true;
      });
      this.neighbourhoods.set(entry, (neighbourhood = { nearest, crowd }));
    }
    return neighbourhood;
  }

  /** How many cards are about that near. Versions of one skill count once, and those of its own not at all. */
  private crowdAround(entry: Entry<Skill>, likeness: number): number {
    const { crowd } = this.neighbourhoodOf(entry);
    let count = crowd.length;
    while (count > 0 && (crowd[count - 1] as number) <= likeness * AS_NEAR) count--;
    return count;
  }

  /** The cheap tests come first. */
  private overlapOf(
    entry: Entry<Skill>,
    { item: other, likeness }: Similar<Entry<Skill>>,
    similarity: TextSimilarity | undefined,
  ): Found<Skill> | undefined {
    const a = entry.profile;
    const b = other.profile;
    const areNamesakes = a.card.name === b.card.name;
    if (areNamesakes && likeness > COPY_LIKENESS) return undefined;
    const ownCrowd = areNamesakes ? NAMESAKE_CROWD : this.crowdAround(entry, likeness);
    if (ownCrowd > MAX_CROWD) return undefined;
    const otherCrowd = areNamesakes ? NAMESAKE_CROWD : this.crowdAround(other, likeness);
    if (otherCrowd > MAX_CROWD) return undefined;
    const outline = outlineOdds(a, b, likeness, ownCrowd, otherCrowd);
    const byMeaning = meaningOdds(similarity?.(meaningOf(entry), meaningOf(other)) ?? 0);
    if (outline + BEST_WORD_ODDS + byMeaning <= 0) return undefined;
    const unworded =
      outline + Math.min(BEST_WORD_ODDS, wordOdds(this.index.weighed(entry), this.index.weighed(other)));
    if (unworded + byMeaning <= 0) return undefined;
    const pair = entry.key < other.key ? comparePair(a, b) : comparePair(b, a);
    const byWords = unworded + wordingOdds(pair.sameWording, likeness);
    if (pair.areSetApart || byWords + byMeaning <= 0) return undefined;
    return { item: other, likeness, isDoubtful: byWords <= FIRM_ODDS };
  }
}

/** What depends on the two cards alone, and so outlasts edits to others. */
const comparePair = derived((a: Profile, b: Profile) => ({
  areSetApart: areSetApart(a, b),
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
    .flatMap(({ item, likeness, isDoubtful, isDuplicate }) =>
      [...item.copies]
        .filter(([skill]) => admits(skill))
        .map(([skill, card]) => ({ skill, card, score: likeness, isDoubtful, isDuplicate })),
    )
    .sort((a, b) => b.score - a.score || byIdentity(a.card, b.card));
}

/** Whether there may be more near-duplicates than these. */
export function mayBeCutShort(neighbours: readonly Neighbour<unknown>[]): boolean {
  return neighbours.filter(({ isDuplicate }) => isDuplicate).length >= MAX_DUPLICATES;
}
