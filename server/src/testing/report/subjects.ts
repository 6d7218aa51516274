import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { casesOf } from '../../project/tests/find';

/** A skill that a report is about, whether or not any of its cases ran. */
export interface Subject {
  readonly name: string;
  readonly file: string;
  /** Paths are shown from here, so that a shared report tells nothing of the machine. */
  readonly boundary: string;
  readonly cases: number;
}

export function subjectsOf(registry: Registry, skills: readonly Skill[]): Subject[] {
  return skills.map((skill) => ({
    name: skill.name,
    file: skill.file,
    boundary: skill.boundary,
    cases: casesOf(registry, skill).filter(({ kind }) => kind !== 'broken').length,
  }));
}
