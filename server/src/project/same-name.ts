import { hostFolderOf } from '../hosts/folders';
import { derived } from '../base/derived';
import type { Skill } from '../skill/skill';
import { parentOf } from '../base/paths';
import type { Registry } from './registry';

const MAX_NAMESAKES = 20;

/** The first few other skills of that name that pass the test. */
export function sameNamed(registry: Registry, skill: Skill, test: (other: Skill) => boolean): Skill[] {
  const found: Skill[] = [];
  for (const other of registry.named(skill.name))
    if (other !== skill && test(other) && found.push(other) === MAX_NAMESAKES) break;
  return found;
}

/** Whether both lie in one folder of skills. Equal skills anywhere else are mirrors, made for several hosts or packages. */
export function areSideBySide(a: Skill, b: Skill): boolean {
  return homeOf(a) === homeOf(b);
}

const homeOf = derived(({ folder }: Skill) => hostFolderOf(folder)?.path ?? parentOf(folder));
