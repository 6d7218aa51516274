import { prepareQuery } from '../matching/query';
import type { Vectors } from '../matching/vectors';
import type { Skill } from '../skill/skill';
import { defaultHost } from './catalog';
import { rankerFor } from './ranking';
import type { Registry } from './registry';

export interface Rival {
  readonly skill: Skill;
  /** From 0 to 1. */
  readonly score: number;
  /** The words that both claim, as the asking skill writes them, weightiest first. */
  readonly contestedWords: readonly string[];
}

/** The skills most like this one among those that some host lists with it, overlapping or not. */
export function nearestRivals(registry: Registry, skill: Skill, limit = 3): Rival[] {
  const filter = (other: Skill): boolean => other !== skill;
  const { candidates } = rankerFor(registry, defaultHost(registry)).rank(prepareQuery(skill.description), {
    limit,
    filter,
  });
  return candidates.map(({ skill, score, matchedWords }) => ({ skill, score, contestedWords: matchedWords }));
}

/** The rivals that one request would fit as well as this skill, nearest first. */
export function overlapsOf(registry: Registry, skill: Skill): Rival[] {
  return nearestRivals(registry, skill, 10).filter(({ score }) => score > 0.5);
}

const vectorsByRegistry = new WeakMap<Registry, Vectors | undefined>();

/** The texts whose vectors `useVectors` should know. */
export function meaningsIn(registry: Registry): string[] {
  return registry.skills.map(({ description }) => description);
}

export function useVectors(registry: Registry, vectors: Vectors | undefined): void {
  vectorsByRegistry.set(registry, vectors);
}
