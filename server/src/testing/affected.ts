import type { Registry } from '../project/registry';
import { calleesOf } from '../skill/policy';
import type { Skill } from '../skill/skill';
import type { TestCase } from '../skill/tests/case';
import { casesOf } from '../project/tests/find';

/** The cases whose result can change with a file. */
export function casesAffectedBy(registry: Registry, path: string): TestCase[] {
  const owner = registry.ownerOf(path);
  const touched = withCallers(registry, owner);
  // One description competes for the queries of every skill.
  const movesQueries = path === owner?.file || path === owner?.manifest?.source.path;
  return registry.skills.flatMap((skill) => {
    const cases = casesOf(registry, skill);
    if (skill === owner) return cases;
    const isCaller = touched.has(skill);
    return cases.filter(({ kind, file }) => file === path || (kind === 'routing' ? movesQueries : isCaller));
  });
}

/** The skills, and every skill that they may call, however indirectly. */
export function withCallees(registry: Registry, skills: readonly Skill[]): Skill[] {
  const found = new Set(skills);
  for (const caller of found) {
    for (const { text } of calleesOf(caller)) found.add(registry.resolve(text, caller) ?? caller);
  }
  return [...found];
}

/** The skill, and every skill that may call it, however indirectly. */
function withCallers(registry: Registry, skill: Skill | undefined): Set<Skill> {
  const found = new Set(skill && [skill]);
  const withNeeds = registry.skills.filter((each) => calleesOf(each).length > 0);
  for (const needed of found) {
    for (const caller of withNeeds)
      if (calleesOf(caller).some(({ text }) => registry.resolve(text, caller) === needed)) found.add(caller);
  }
  return found;
}
