import { byIdentity, meaningOfCard, type Card } from '../card';
import type { MeaningSpace } from '../meaning-space';
import { spellOut } from '../spell-out';
import { wordsOf, type Word } from '../words';
import { affinityOf } from './affinity';
import { areSetApart } from './boundary';
import { LikenessIndex, type Alike } from './likeness-index';
import { profileOf, type Profile } from './profile';
import { sharedRequest } from './shared-request';

/** The least product of likeness and affinity that is an overlap, for a pair with no one else near. */
const OVERLAP = 0.38;
/** Less alike than the first, two cards never overlap; than the second, they are not even distant rivals. */
const MIN_LIKENESS = 0.15;
const MIN_RIVAL_LIKENESS = 0.04;
/** Namesakes this alike are one skill, perhaps in two versions. */
const COPY_LIKENESS = 0.7;
/** A neighbour with this share of a pair's likeness is about as near as the two are to each other. */
const AS_NEAR = 0.6;
const MAX_CROWD = 20;

export interface Neighbour<Skill> {
  readonly skill: Skill;
  /** The cosine of their words, from 0 to 1. */
  readonly score: number;
  /** Their words alone would not have made it an overlap. */
  readonly isByMeaning?: boolean;
}

/** Copies of one card count once, so they neither rival each other nor make their words look common. */
interface Entry<Skill> {
  readonly key: string;
  readonly profile: Profile;
  readonly copies: Map<Skill, Card>;
  /** What follows from two cards alone, and so outlasts edits to others. */
  readonly pairs: WeakMap<Entry<Skill>, { readonly affinity: number; areSetApart?: boolean }>;
  meaning?: string;
}

type Found<Skill> = Alike<Entry<Skill>> & Pick<Neighbour<Skill>, 'isByMeaning'>;

/** Finds the cards that one request would fit equally, among cards that come and go. */
export class Overlaps<Skill> {
  space: MeaningSpace | undefined;
  private readonly index = new LikenessIndex<Entry<Skill>>();
  private readonly byKey = new Map<string, Entry<Skill>>();
  private readonly bySkill = new Map<Skill, Entry<Skill>>();
  /** Dropped only when next asked: an edit to a skill's body brings the same card straight back. */
  private readonly abandoned = new Set<Entry<Skill>>();
  private readonly neighbourhoods = new Map<Entry<Skill>, Alike<Entry<Skill>>[]>();
  private isSettled = true;

  add(skill: Skill, card: Card): void {
    const key = JSON.stringify([
      card.name,
      card.description,
      card.usage,
      card.disallowed,
      card.examples?.map(({ query, use }) => [query, use]),
    ]);
    let entry = this.byKey.get(key);
    if (!entry) {
      this.byKey.set(
        key,
        (entry = { key, profile: profileOf(card), copies: new Map(), pairs: new WeakMap() }),
      );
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

  /** The texts whose vectors `space` should know. */
  meanings(): string[] {
    return [...this.bySkill.values()].map(meaningOf);
  }

  /** Nearest first. */
  overlapping(skill: Skill): Neighbour<Skill>[] {
    const entry = this.settled(skill);
    return entry
      ? neighboursOf(this.neighbourhoodOf(entry).flatMap((near) => this.overlapOf(entry, near) ?? []))
      : [];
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
    const weightOf = ({ term: { key, isWeak } }: Word): number =>
      isWeak ? 0 : (own.weights.get(key) ?? 0) * (other.weights.get(key) ?? 0) * this.index.rarityOf(key);
    const weighted = wordsOf(own.claims).map((word) => ({ word, weight: weightOf(word) }));
    return spellOut(
      own.claims,
      weighted.filter(({ weight }) => weight > 0),
    );
  }

  /** A request that fits both, where one can be found in their own words. */
  sharedRequest(skill: Skill, rival: Skill): string | undefined {
    const [own, other] = [skill, rival].map((one) => this.bySkill.get(one)?.profile);
    return own && other && sharedRequest(own, other);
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
      this.isSettled = true;
    }
    return this.bySkill.get(skill);
  }

  private neighbourhoodOf(entry: Entry<Skill>): Alike<Entry<Skill>>[] {
    let nearest = this.neighbourhoods.get(entry);
    if (!nearest)
      this.neighbourhoods.set(
        entry,
        (nearest = this.index.alike(entry, MIN_LIKENESS).slice(0, MAX_CROWD + 1)),
      );
    return nearest;
  }

  /** Where many cards are as near, what two share is a field, not a job, so the bar rises. */
  private barAround(entry: Entry<Skill>, likeness: number): number {
    const nearest = this.neighbourhoodOf(entry);
    const crowd = nearest.findLastIndex((near) => near.likeness > likeness * AS_NEAR) + 1;
    return crowd > MAX_CROWD ? Infinity : OVERLAP * Math.sqrt(crowd);
  }

  /** The cheap tests come first. */
  private overlapOf(
    entry: Entry<Skill>,
    { item: other, likeness }: Alike<Entry<Skill>>,
  ): Found<Skill> | undefined {
    const ownBar = this.barAround(entry, likeness);
    const isCopy = likeness > COPY_LIKENESS && entry.profile.card.name === other.profile.card.name;
    if (ownBar === Infinity || isCopy) return undefined;
    const pair = entry.pairs.get(other) ??
      other.pairs.get(entry) ?? { affinity: affinityOf(entry.profile, other.profile) };
    entry.pairs.set(other, pair);
    const byWords = likeness * pair.affinity;
    const contest = byWords * this.meaningFactor(entry, other);
    if (contest < ownBar) return undefined;
    const bar = Math.max(ownBar, this.barAround(other, likeness));
    if (contest < bar || (pair.areSetApart ??= areSetApart(entry.profile, other.profile))) return undefined;
    return { item: other, likeness, isByMeaning: byWords < bar };
  }

  /** From 1 for unrelated meanings to 2.7 for the same. */
  private meaningFactor(a: Entry<Skill>, b: Entry<Skill>): number {
    const { space } = this;
    if (!space?.understands(meaningOf(a)) || !space.understands(meaningOf(b))) return 1;
    return Math.exp(space.cosine(meaningOf(a), meaningOf(b)) ?? 0);
  }
}

function meaningOf<Skill>(entry: Entry<Skill>): string {
  return (entry.meaning ??= meaningOfCard(entry.profile.card));
}

function neighboursOf<Skill>(found: readonly Found<Skill>[]): Neighbour<Skill>[] {
  return found
    .flatMap(({ item, likeness, isByMeaning }) =>
      [...item.copies].map(([skill, card]) => ({ skill, card, score: likeness, isByMeaning })),
    )
    .sort((a, b) => b.score - a.score || byIdentity(a.card, b.card));
}
