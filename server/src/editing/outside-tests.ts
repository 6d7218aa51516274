import { isInside, nameOf, parentOf, selfAndParents } from '../base/paths';
import { isLikeliestMeant } from '../project/likeliest-meant';
import type { Registry } from '../project/registry';
import { testFilesOf } from '../project/tests/find';
import { isGenericName } from '../project/tests/names';
import { isTestFolder } from '../project/tests/search';
import type { Skill } from '../skill/skill';
import type { TestFile } from '../skill/tests/file';

/** A test file outside the skill is found by name, so it may be a namesake's as much as this skill's. */
export function ownTestFilesOf(registry: Registry, skill: Skill): TestFile[] {
  const namesakes = registry.skills.filter(
    ({ name, folderName }) => name === skill.name || folderName === skill.folderName,
  );
  return testFilesOf(registry, skill).filter(({ source: { path } }) => {
    const users = namesakes.filter((other) =>
      testFilesOf(registry, other).some(({ source }) => source.path === path),
    );
    return users.length < 2 || isLikeliestMeant(skill, users, parentOf(path));
  });
}

/** The tests outside the skill that are found by its name, such as `evals/pdf/`, `pdf-evals/` or `evals/pdf.json`. */
export function namedTestsOf(registry: Registry, skill: Skill): string[] {
  const isNamed = (path: string): boolean => {
    // Beside a skill named "test" or "routing", `test/` and `routing.json` belong to all.
    if (isGenericName(skill.folderName))
      return nameOf(path) === skill.folderName && isTestFolder(nameOf(parentOf(path)));
    const [before = '', after, ...more] = nameOf(path).split(skill.folderName);
    return (
      after !== undefined &&
      more.length === 0 &&
      /(^|[-_.])$/.test(before) &&
      /^([-_.]|$)/.test(after) &&
      isGenericName(before + after)
    );
  };
  // A plugin or a repository is often named after its skill, and is no folder of tests.
  const holdsSkills = (path: string): boolean => registry.skills.some(({ folder }) => isInside(path, folder));
  const named = ownTestFilesOf(registry, skill)
    .filter(({ source }) => !isInside(skill.folder, source.path))
    .flatMap(
      ({ source }) =>
        [...selfAndParents(source.path)].findLast((path) => isNamed(path) && !holdsSkills(path)) ?? [],
    );
  return [...new Set(named)];
}
