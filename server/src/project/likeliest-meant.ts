import type { Skill } from '../skill/skill';
import { childPath, isInside, parentOf, selfAndParents } from '../base/paths';

/**
 * Of skills that one name could mean, those that a file in `folder` likeliest means. The nearest win, and among them an
 * original wins over a copy, whose folder has another name or lies further down or outside `skills/`. More than one is a tie.
 */
export function likeliestMeant(candidates: readonly Skill[], folder: string): readonly Skill[] {
  if (candidates.length < 2) return candidates;
  const common = [...selfAndParents(folder)].find((above) =>
    candidates.some((skill) => isInside(above, skill.folder)),
  );
  const preferences: ((skill: Skill) => boolean)[] = [
    (skill) => common !== undefined && isInside(common, skill.folder),
    (skill) => skill.folderName === skill.name,
    (skill) => parentOf(skill.folder) === common,
    (skill) => common !== undefined && parentOf(skill.folder) === childPath(common, 'skills'),
  ];
  return preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    candidates,
  );
}

/** False for a tie. */
export function isLikeliestMeant(skill: Skill, candidates: readonly Skill[], folder: string): boolean {
  const [first, second] = likeliestMeant(candidates, folder);
  return first === skill && !second;
}
