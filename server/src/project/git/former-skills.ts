import type { Registry } from '../registry';
import { readLooseSkill, readSkill } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { testFilesOf } from '../tests/find';
import { isInside, parentOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import type { CommitTree } from './commit-tree';

const SKILL_DEFINITION = /\/(skill\.md|manifest\.json)$/i;
/** Git's default similarity threshold for a rename. */
const MIN_SIMILARITY = 0.5;

/** Each of today's skills that the commits have, even if it was renamed or moved since, or both. */
export function formerSkills(
  today: Registry,
  past: Workspace,
  commits: readonly CommitTree[],
): Map<Skill, Skill> {
  const inPlace = new Map(today.skills.map((skill) => [skill, readInPlace(skill, today.workspace, past)]));
  const unclaimed = new Set([...inPlace.values()].filter((skill) => skill !== undefined));
  const formers = new Map<Skill, Skill>();
  const pair = (find: (skill: Skill) => Skill | undefined): void => {
    for (const skill of today.skills) {
      const former = formers.has(skill) ? undefined : find(skill);
      if (former && unclaimed.delete(former)) formers.set(skill, former);
    }
  };
  pair((skill) => (inPlace.get(skill)?.name === skill.name ? inPlace.get(skill) : undefined));
  if (formers.size === today.skills.length) return formers;
  for (const skill of vanishedSkills(today.workspace, past, commits)) unclaimed.add(skill);
  pair((skill) => {
    const namesakes = [...unclaimed].filter(({ name }) => name === skill.name);
    return namesakes.length > 1 ? mostSimilar(today, skill, past, namesakes, 0) : namesakes[0];
  });
  pair((skill) => inPlace.get(skill));
  pair((skill) => mostSimilar(today, skill, past, [...unclaimed], MIN_SIMILARITY));
  return formers;
}

/** A link to the skill may be newer than the skill. */
function readInPlace(
  { file, folder, boundary, isLoose }: Skill,
  today: Workspace,
  past: Workspace,
): Skill | undefined {
  if (isLoose) return readLooseSkill(past, file, boundary);
  return readSkill(past, folder, boundary) ?? readSkill(past, today.realPath(folder), boundary);
}

/** Anywhere in the repositories, as a skill may have come from beyond the folders that are tested. */
function vanishedSkills(today: Workspace, past: Workspace, commits: readonly CommitTree[]): Skill[] {
  return commits.flatMap(({ entries, repository }) => {
    const gone = [...entries.keys()].filter((path) => SKILL_DEFINITION.test(path) && !today.kindOf(path));
    return [...new Set(gone.map(parentOf))].flatMap(
      (folder) => readSkill(past, folder, repository.folder) ?? [],
    );
  });
}

function mostSimilar(
  today: Registry,
  skill: Skill,
  past: Workspace,
  candidates: readonly Skill[],
  minimum: number,
): Skill | undefined {
  if (candidates.length === 0) return undefined;
  const files = [skill.file, skill.entryScript, ...testFilesOf(today, skill).map(({ source }) => source.path)]
    .filter((path) => path !== undefined)
    .flatMap((path) => (isInside(skill.folder, path) ? path.slice(skill.folder.length) : []));
  const linesOf = (workspace: Workspace, { folder }: Skill): Set<string> =>
    new Set(files.flatMap((file) => workspace.read(folder + file)?.text.match(/[\p{L}\p{N}].*/gu) ?? []));
  const lines = linesOf(today.workspace, skill);
  const [best] = candidates
    .map((candidate) => {
      const old = linesOf(past, candidate);
      const shared = [...old].filter((line) => lines.has(line));
      const isAlike = skill.description !== '' && candidate.description === skill.description;
      return { candidate, similarity: Number(isAlike) + (2 * shared.length) / (old.size + lines.size) };
    })
    .sort((a, b) => b.similarity - a.similarity);
  return best && best.similarity >= minimum ? best.candidate : undefined;
}
