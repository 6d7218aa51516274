import { byIdentity, meaningOfCard, type Card } from '../card';
import type { MeaningSpace } from '../meaning-space';
import { spellOut } from '../spell-out';
import { wordsOf, type Word } from '../words';
import { areSetApart } from './boundary';
import { contestBetween } from './contest';
import { LikenessGraph, type Vertex } from './graph';
import { profileOf } from './profile';
import { sharedRequest } from './shared-request';

/** The least contest that counts as an overlap. */
const OVERLAP = 0.38;
/** A neighbour with this share of a pair's likeness is about as near as the two are to each other. */
const AS_NEAR = 0.6;
/** Less alike than this is not even a distant rival. */
const MIN_RIVAL_LIKENESS = 0.04;

export interface Neighbour<Skill> {
  readonly skill: Skill;
  /** The cosine of their words, from 0 to 1. */
  readonly score: number;
  /** Their words alone would not have made it an overlap. */
  readonly isByMeaning?: boolean;
}

/** What follows from two cards and their likeness alone, and so outlasts edits to others. */
interface Pair {
  readonly likeness: number;
  readonly contest: number;
  areSetApart?: boolean;
}

interface Entry<Skill> {
  readonly key: string;
  readonly vertex: Vertex;
  /** Copies of one card count once, so they neither rival each other nor make their words look common. */
  readonly copies: Map<Skill, Card>;
  readonly pairs: WeakMap<Vertex, Pair>;
}

/** Finds the cards that one request would fit equally, among cards that come and go. */
export class Overlaps<Skill> {
  space: MeaningSpace | undefined;
  private readonly graph = new LikenessGraph();
  private readonly byKey = new Map<string, Entry<Skill>>();
  private readonly bySkill = new Map<Skill, Entry<Skill>>();
  private readonly byVertex = new Map<Vertex, Entry<Skill>>();

  add(skill: Skill, card: Card): void {
    const key = [
      card.name,
      card.description,
      card.usage,
      card.disallowed,
      card.examples?.map(({ query, use }) => use && query),
    ].join('\0');
    let entry = this.byKey.get(key);
    if (!entry) {
      entry = { key, vertex: this.graph.add(profileOf(card)), copies: new Map(), pairs: new WeakMap() };
      this.byKey.set(key, entry);
      this.byVertex.set(entry.vertex, entry);
    }
    entry.copies.set(skill, card);
    this.bySkill.set(skill, entry);
  }

  remove(skill: Skill): void {
    const entry = this.bySkill.get(skill);
    this.bySkill.delete(skill);
    if (!entry?.copies.delete(skill) || entry.copies.size > 0) return;
    this.graph.remove(entry.vertex);
    this.byKey.delete(entry.key);
    this.byVertex.delete(entry.vertex);
  }

  /** The texts whose vectors `space` should know. */
  meanings(): string[] {
    return [...this.byVertex.keys()].map(meaningOfVertex);
  }

  /** Nearest first. */
  overlapping(skill: Skill): Neighbour<Skill>[] {
    const entry = this.settled(skill);
    if (!entry) return [];
    const { vertex } = entry;
    const found: [Vertex, number, boolean][] = [];
    for (const [other, likeness] of vertex.neighbours) {
      const pair = this.pairOf(entry, other, likeness);
      const contest = pair.contest * this.meaningFactor(vertex, other);
      if (contest < OVERLAP) continue;
      // Where many cards are as near, what the two share is a field or a boilerplate, not a job.
      const least = OVERLAP * Math.sqrt(Math.max(crowdOf(vertex, likeness), crowdOf(other, likeness)));
      if (contest < least || (pair.areSetApart ??= areSetApart(vertex.profile, other.profile, likeness)))
        continue;
      found.push([other, likeness, pair.contest < least]);
    }
    return this.neighboursOf(found);
  }

  /** Whether or not they overlap, nearest first. */
  nearest(skill: Skill): Neighbour<Skill>[] {
    const entry = this.settled(skill);
    const found: [Vertex, number][] = [];
    if (entry)
      this.graph.eachAlike(entry.vertex, MIN_RIVAL_LIKENESS, (other, likeness) =>
        found.push([other, likeness]),
      );
    return this.neighboursOf(found);
  }

  /** The words of the skill's claims that a rival has too, weightiest first. */
  contestedWords(skill: Skill, rival: Skill): string[] {
    const [own, other] = [skill, rival].map((one) => this.settled(one)?.vertex.profile);
    if (!own || !other) return [];
    const weightOf = ({ term: { key } }: Word): number =>
      (own.weights.get(key) ?? 0) * (other.weights.get(key) ?? 0) * this.graph.rarityOf(key);
    const words = wordsOf(own.claims).filter(({ term }) => !term.isWeak);
    const weighted = words
      .map((word) => ({ word, weight: weightOf(word) }))
      .filter(({ weight }) => weight > 0);
    return spellOut(own.claims, weighted);
  }

  /** A request that fits both, where one can be found in their own words. */
  sharedRequest(skill: Skill, rival: Skill): string | undefined {
    const [own, other] = [skill, rival].map((one) => this.bySkill.get(one));
    return own && other && sharedRequest(own.vertex.profile, other.vertex.profile);
  }

  private settled(skill: Skill): Entry<Skill> | undefined {
    this.graph.settle();
    return this.bySkill.get(skill);
  }

  private pairOf({ vertex, pairs }: Entry<Skill>, other: Vertex, likeness: number): Pair {
    let pair = pairs.get(other);
    if (pair?.likeness !== likeness) {
      pair = { likeness, contest: contestBetween(vertex.profile, other.profile, likeness) };
      pairs.set(other, pair);
      this.byVertex.get(other)?.pairs.set(vertex, pair);
    }
    return pair;
  }

  /** From 1 for unrelated meanings to 2.7 for the same. */
  private meaningFactor(a: Vertex, b: Vertex): number {
    const { space } = this;
    if (!space) return 1;
    const [first, second] = [meaningOfVertex(a), meaningOfVertex(b)];
    const isUnderstood = space.understands(first) && space.understands(second);
    return isUnderstood ? Math.exp(space.cosine(first, second) ?? 0) : 1;
  }

  private neighboursOf(found: readonly (readonly [Vertex, number, boolean?])[]): Neighbour<Skill>[] {
    return found
      .flatMap(([vertex, score, isByMeaning]) =>
        [...(this.byVertex.get(vertex)?.copies ?? [])].map(([skill, card]) => ({
          skill,
          card,
          score,
          isByMeaning,
        })),
      )
      .sort((a, b) => b.score - a.score || byIdentity(a.card, b.card));
  }
}

/** Counts the pair's other half too, so it is at least 1. */
function crowdOf({ neighbours }: Vertex, likeness: number): number {
  let count = 0;
  for (const near of neighbours.values()) if (near > likeness * AS_NEAR) count++;
  return count;
}

const meanings = new WeakMap<Vertex, string>();

function meaningOfVertex(vertex: Vertex): string {
  const meaning = meanings.get(vertex) ?? meaningOfCard(vertex.profile.card);
  meanings.set(vertex, meaning);
  return meaning;
}
