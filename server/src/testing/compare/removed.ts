import { groupBy } from '../../base/group-by';
import { isInside } from '../../base/paths';
import type { Registry } from '../../project/registry';
import { casesOf } from '../../project/tests/find';
import type { TestCase } from '../../skill/tests/case';
import type { TestRun } from '../result';
import type { RemovedTests } from './comparison';
import type { PastProject } from './past-project';

// No case of today's stands for a skill that was deleted with its tests, so the counts alone would not show it.

export function removedSinceRef(
  project: PastProject,
  cases: readonly TestCase[],
  paths: readonly string[],
): RemovedTests[] {
  const { today } = project;
  const past = project.versionFor(cases);
  const tested = today.skills.filter((skill) => casesOf(today, skill).length > 0);
  const kept = new Set(tested.map((skill) => project.formerOf(skill, past)));
  return bySkill(
    past.registry.skills
      .filter((skill) => !kept.has(skill) && paths.some((path) => isInside(path, skill.file)))
      .flatMap((skill) => casesOf(past.registry, skill)),
  );
}

export function removedSinceRun(today: Registry, { results }: TestRun): RemovedTests[] {
  const isRemoved = ({ skill: name, skillFile }: TestCase): boolean => {
    const namesakes = today.named(name);
    // The saved run may have covered more folders than this one.
    if (namesakes.length === 0) return !today.workspace.kindOf(skillFile);
    return namesakes.every((skill) => casesOf(today, skill).length === 0);
  };
  return bySkill(results.map((result) => result.case).filter(isRemoved));
}

function bySkill(cases: readonly TestCase[]): RemovedTests[] {
  const readable = cases.filter(({ kind }) => kind !== 'broken');
  return Array.from(
    groupBy(readable, ({ skill }) => skill),
    ([skill, { length }]) => ({ skill, cases: length }),
  );
}
