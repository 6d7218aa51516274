import { derived } from '../base/derived';
import { relativePath } from '../base/paths';
import type { Skill } from '../skill/skill';
import { derivedFrom } from './derived';
import type { Registry } from './registry';
import { areSideBySide } from './same-name';

/** The share of their words that two versions of one skill have in common. */
const MIN_SHARED_WORDS = 0.7;
/** A name is compared with this many different skills that have it. */
const MAX_ORIGINALS = 20;
const VERSION_IN_PATH = /(?:^|[/@_-])v?\d+(?:\.\d+)*(?:\/|$)/;
const GENERATED_FOLDER = /(?:^|\/)(?:\.[\w-]+|dist|build|out|generated|vendor|mirrors?)\//;

/**
 * The skill that this one mirrors: the same skill, kept elsewhere in the project for another host or package.
 * Undefined for an original.
 */
export function originalOf(registry: Registry, skill: Skill): Skill | undefined {
  const [original] = copiesOf(registry, skill);
  return original === skill ? undefined : original;
}

/** The skill's original and all its mirrors, in that order. Just the skill, if it has none. */
function copiesOf(registry: Registry, skill: Skill): readonly Skill[] {
  if (registry.named(skill.name).length < 2) return [skill];
  return copiesNamed(registry, skill.name).get(skill) ?? [skill];
}

export function areCopies(registry: Registry, a: Skill, b: Skill): boolean {
  return copiesOf(registry, a).includes(b);
}

/** The copies that come before this one, and so speak for it. */
export function earlierCopiesOf(registry: Registry, skill: Skill): readonly Skill[] {
  const copies = copiesOf(registry, skill);
  return copies.slice(0, copies.indexOf(skill));
}

const copiesNamed = derivedFrom('skills', (registry, name: string): ReadonlyMap<Skill, Skill[]> => {
  const groups: [Skill, ...Skill[]][] = [];
  const bySkill = new Map<Skill, Skill[]>();
  for (const skill of registry.named(name).toSorted(originalFirst)) {
    const group = groups.find((copies) => mirrors(skill, copies));
    if (group) {
      group.push(skill);
      bySkill.set(skill, group).set(group[0], group);
    } else if (groups.length < MAX_ORIGINALS) groups.push([skill]);
  }
  return bySkill;
});

function mirrors(skill: Skill, copies: readonly [Skill, ...Skill[]]): boolean {
  const [original] = copies;
  return (
    skill.boundary === original.boundary &&
    !isOtherVersion(skill, original) &&
    !copies.some((copy) => areSideBySide(skill, copy)) &&
    ((skill.description !== '' && skill.description === original.description) || isRewording(skill, original))
  );
}

/** Kept on purpose, as in `v1/report` beside `v2/report`. A mirror that lags behind has no version in its path. */
function isOtherVersion(a: Skill, b: Skill): boolean {
  const isVersioned = ({ boundary, folder }: Skill): boolean =>
    VERSION_IN_PATH.test(relativePath(boundary, folder));
  return a.version?.text !== b.version?.text && (isVersioned(a) || isVersioned(b));
}

/** A source lies outside hosts' and build folders, and higher up than the packages made from it. */
function originalFirst(a: Skill, b: Skill): number {
  const depthOf = ({ folder }: Skill): number => folder.split('/').length;
  return Number(looksGenerated(a)) - Number(looksGenerated(b)) || depthOf(a) - depthOf(b);
}

const looksGenerated = derived(({ boundary, folder }: Skill) =>
  GENERATED_FOLDER.test(relativePath(boundary, folder)),
);

/** Two sources that are merely alike are siblings, such as one skill each for two chat services. */
const isRewording = derived(
  (skill: Skill, original: Skill): boolean =>
    (looksGenerated(skill) || bodyOf(skill) === bodyOf(original)) && areAlike(skill, original),
);

function bodyOf({ markdown }: Skill): string {
  return markdown?.source.text.slice(markdown.bodyStart) ?? '';
}

function areAlike(a: Skill, b: Skill): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared > 0 && shared >= MIN_SHARED_WORDS * Math.max(first.size, second.size);
}

function wordsOf(skill: Skill): Set<string> {
  return new Set(`${skill.description} ${bodyOf(skill)}`.toLowerCase().match(/\w+|[\u0080-\uFFFF]/g));
}
