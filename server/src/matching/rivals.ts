import { hostFolderOf } from '../hosts/folders';
import { skillIndex, type SkillIndex } from '../project/derived';
import type { Card } from './card';
import type { TextSimilarity } from './embedding-space';
import { mayBeCutShort, Overlaps, type Neighbour } from './overlap/overlaps';
import { refersTo } from './overlap/boundary';
import { profileOf } from './overlap/profile';
import type { Evidence, Survey } from './overlap/survey';
import { hasShares } from '../project/shares';
import type { Skill } from '../skill/skill';
import { isInside } from '../base/paths';
import { areSideBySide, sameNamed } from '../project/same-name';
import { loadStatusOf } from '../catalog/placement';
import { declaredPluginsOf } from '../project/plugins';
import type { Registry } from '../project/registry';

export type Rival = Neighbour<Skill> & Evidence;

/** What overlap takes from outside the registry. */
export interface OverlapInputs {
  /** From an embedding model. Without it, only words count. */
  readonly similarity?: TextSimilarity;
  /** From `precomputeOverlaps`. Ignored once the skills have changed. */
  readonly precomputed?: { readonly skills: readonly Skill[]; readonly rivals: ReadonlyMap<Skill, Rival[]> };
}

/** The skills most like this one among those that some host lists with it, overlapping or not. */
export function nearestRivals(registry: Registry, skill: Skill, limit = 3): Rival[] {
  const overlaps = overlapsIn(registry);
  const nearest: Neighbour<Skill>[] = [];
  for (const neighbour of overlaps.nearest(skill)) {
    if (nearest.length >= limit) break;
    const isRepeat = [skill, ...nearest.map((near) => near.skill)].some(
      ({ name }) => name === neighbour.skill.name,
    );
    if (!isRepeat && areListedTogether(registry, skill, neighbour.skill)) nearest.push(neighbour);
  }
  return nearest.map((neighbour) => rivalOf(overlaps, skill, neighbour));
}

/** The skills that this one names, as in "for scans, use ocr", however few words they share. */
export function namedRivals(registry: Registry, skill: Skill): Skill[] {
  const own = profileOf(wholeCardOf(skill));
  return registry.skills.filter(
    (other) => other.name !== skill.name && competes(other) && refersTo(own, profileOf(wholeCardOf(other))),
  );
}

/** The rivals that one request would fit as well as this skill, nearest first, less those that are accepted. */
export function overlapsOf(
  registry: Registry,
  skill: Skill,
  { similarity, precomputed }: OverlapInputs = {},
): Rival[] {
  if (!competes(skill)) return [];
  const admits = (other: Skill): boolean =>
    !isAccepted(registry, skill, other) && areListedTogether(registry, skill, other);
  const search = (filter?: (other: Skill) => boolean): Rival[] => {
    const overlaps = overlapsIn(registry);
    return overlaps
      .overlapping(skill, similarity, filter)
      .map((neighbour) => rivalOf(overlaps, skill, neighbour));
  };
  const rivals = (precomputed?.skills === registry.skills && precomputed.rivals.get(skill)) || search();
  const admitted = rivals.filter((rival) => admits(rival.skill));
  // Near-duplicates are capped, so filtered ones may have pushed out some that count.
  const mayMissSome =
    admitted.length < rivals.length && mayBeCutShort(rivals) && areListedTogether(registry, skill, skill);
  return [...copiesOf(registry, skill, admits), ...(mayMissSome ? search(admits) : admitted)];
}

/** The index merges equal cards, as suits mirrors. Copies in the same folder do compete. */
function copiesOf(registry: Registry, skill: Skill, admits: (other: Skill) => boolean): Rival[] {
  const isCopy = (other: Skill): boolean =>
    areSideBySide(skill, other) &&
    other.description === skill.description &&
    competes(other) &&
    admits(other);
  return sameNamed(registry, skill, isCopy).map((copy) => ({
    skill: copy,
    score: 1,
    contestedWords: [],
    sharedRequest: undefined,
  }));
}

/** Finds all overlaps at once, by words alone. `survey` may run on another thread. */
export async function precomputeOverlaps(
  { skills }: Registry,
  survey: (cards: readonly Card[]) => Promise<Survey>,
): Promise<OverlapInputs> {
  const competing = skills.filter(competes);
  const skillAt = (position: number): Skill => competing[position] as Skill;
  const rivals = new Map<Skill, Rival[]>();
  for (const [position, found] of (await survey(competing.map(wholeCardOf))).entries())
    rivals.set(
      skillAt(position),
      found.map((rival) => ({ ...rival, skill: skillAt(rival.skill) })),
    );
  return { precomputed: { skills, rivals } };
}

/** The texts to embed for `OverlapInputs.similarity`. */
export function meaningsIn(registry: Registry): string[] {
  return overlapsIn(registry).meanings();
}

/** The uncut text: an overlap exists whichever part of it a host cuts. */
export function wholeCardOf({ name, description, usage, disallowed, examples, file }: Skill): Card {
  return { name, description, usage, disallowed, examples, location: file };
}

export function competes({ enabled, description, usage }: Skill): boolean {
  return enabled && (description !== '' || usage.length > 0);
}

class RivalIndex implements SkillIndex {
  readonly overlaps = new Overlaps<Skill>();

  add(skill: Skill): void {
    if (competes(skill)) this.overlaps.add(skill, wholeCardOf(skill));
  }

  remove(skill: Skill): void {
    this.overlaps.remove(skill);
  }
}

const rivalIndexOf = skillIndex(() => new RivalIndex());

function overlapsIn(registry: Registry): Overlaps<Skill> {
  return rivalIndexOf(registry).overlaps;
}

/** The evidence is worked out only when it is read. */
function rivalOf(
  overlaps: Overlaps<Skill>,
  own: Skill,
  { skill, score, isDoubtful, isDuplicate }: Neighbour<Skill>,
): Rival {
  return {
    skill,
    score,
    isDoubtful,
    isDuplicate,
    get contestedWords() {
      return overlaps.contestedWords(own, skill);
    },
    get sharedRequest() {
      return overlaps.sharedRequest(own, skill);
    },
  };
}

export function isAccepted(registry: Registry, a: Skill, b: Skill): boolean {
  // A session is given only one version of a skill.
  if (a.name === b.name && hasShares(registry, a)) return true;
  // An entry for namesakes holds their name twice.
  const holdsBoth = (names: readonly string[]): boolean =>
    names.includes(a.name) && names.toSpliced(names.indexOf(a.name), 1).includes(b.name);
  return [a, b].some((skill) => registry.configOf(skill).acceptedOverlaps.some(holdsBoth));
}

export function areListedTogether(registry: Registry, a: Skill, b: Skill): boolean {
  if (!shareProject(registry, a, b) || areInstalledApart(registry, a, b)) return false;
  const hosts = [...new Set([...registry.targetsOf(a), ...registry.targetsOf(b)])];
  const statuses = hosts.map((host) => [a, b].map((skill) => loadStatusOf(registry, skill, host).status));
  // A skill that one host hides is meant to be called by name, even if another host ignores the wish.
  return (
    !statuses.flat().includes('hidden') &&
    statuses.some((pair) => pair.every((status) => status === 'loaded'))
  );
}

function areInstalledApart(registry: Registry, a: Skill, b: Skill): boolean {
  const [first, second] = [declaredPluginsOf(registry, a), declaredPluginsOf(registry, b)];
  return first.length > 0 && second.length > 0 && !first.some((plugin) => second.includes(plugin));
}

/** Hosts read the skill folders from a project's root down, and the user's own, but not another project's. */
function shareProject(registry: Registry, a: Skill, b: Skill): boolean {
  const projectsOf = (skill: Skill): string[] =>
    registry.rootOf(skill)?.scope === 'user'
      ? []
      : registry.foldersOf(skill).flatMap((folder) => hostFolderOf(folder)?.base ?? []);
  const [first, second] = [projectsOf(a), projectsOf(b)];
  const areNested = (x: string): boolean => second.some((y) => isInside(x, y) || isInside(y, x));
  return first.length === 0 || second.length === 0 || first.some(areNested);
}
