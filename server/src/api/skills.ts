import { groupBy } from '../base/group-by';
import { troublesOf } from '../catalog/installations';
import { commandsOf, declaredPluginsOf, pluginsOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import type { Project } from './project';

export interface SkillInfo extends Pick<
  Skill,
  'file' | 'folder' | 'name' | 'title' | 'description' | 'group' | 'shape' | 'enabled' | 'isLoose'
> {
  readonly version?: string;
  readonly kind: 'skill' | 'command';
  /** The names of the plugins that ship it. */
  readonly plugins: readonly string[];
  readonly scope: 'project' | 'user';
  readonly hosts: readonly string[];
  /** One sentence for each target host that does not load the skill, or prefers another of its name. */
  readonly dropped: readonly string[];
  readonly shadowed: readonly string[];
}

/** Every skill, with those that only compete. */
export function describeSkills({ registry }: Project): SkillInfo[] {
  return registry.skills.map((skill) => ({
    ...infoOf(registry, skill, 'skill'),
    ...troublesOf(registry, skill),
  }));
}

/** The commands that plugins ship, each file once. */
export function describeCommands({ registry }: Project): SkillInfo[] {
  const commands = pluginsOf(registry)
    .filter(({ isDeclared }) => isDeclared)
    .flatMap((plugin) => commandsOf(registry, plugin));
  return [...groupBy(commands, ({ file }) => file).values()].flatMap(([first]) =>
    first ? infoOf(registry, first, 'command') : [],
  );
}

function infoOf(registry: Registry, skill: Skill, kind: SkillInfo['kind']): SkillInfo {
  const { file, folder, name, title, description, group, shape, enabled, isLoose } = skill;
  return {
    ...{ file, folder, name, title, description, group, shape, enabled, isLoose, kind },
    version: skill.version?.text,
    plugins: [...new Set(declaredPluginsOf(registry, skill).map((plugin) => plugin.name))],
    scope: registry.rootOf(skill)?.scope ?? 'project',
    hosts: registry.targetsOf(skill),
    dropped: [],
    shadowed: [],
  };
}
