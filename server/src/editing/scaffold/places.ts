import type { HostId } from '../../hosts/ids';
import { hostsInstalling, pluginsOf } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import { hostsReading } from '../../project/targets';
import { childPath, isInside, parentOf } from '../../base/paths';

const USUAL_FOLDERS = ['skills', '.agents/skills', '.claude/skills'];

interface SkillParentFolder {
  readonly folder: string;
  /** How many skills it holds. */
  readonly skills: number;
}

/** Folders for a new skill: those that hold skills, fullest first, or the conventional ones if there are none. */
export function placesForSkill(registry: Registry): SkillParentFolder[] {
  const roots = registry.roots.filter(({ scope, isShallow }) => scope === 'project' && !isShallow);
  const counts = new Map<string, number>();
  for (const skill of registry.skills) {
    const folder = skill.isLoose ? skill.folder : parentOf(skill.folder);
    if (roots.some(({ path }) => isInside(path, folder))) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const used = Array.from(counts, ([folder, skills]) => ({ folder, skills })).sort(
    (a, b) => b.skills - a.skills,
  );
  const usual = roots
    .filter(({ path }) => !used.some(({ folder }) => isInside(path, folder)))
    .flatMap(({ path }) =>
      hostsReading([path]) ? [path] : USUAL_FOLDERS.map((name) => childPath(path, name)),
    );
  return [...used, ...usual.map((folder) => ({ folder, skills: 0 }))];
}

/** The hosts that the configuration, a plugin or the folder fixes for a skill there; undefined if its own shape decides. */
export function hostsFixedFor(registry: Registry, folder: string): readonly HostId[] | undefined {
  const [nearest] = registry.configs
    .map(({ document, hosts }) => ({ hosts, home: parentOf(document?.source.path ?? '') }))
    .filter(({ home }) => isInside(home, folder))
    .sort((a, b) => b.home.length - a.home.length);
  const installing = pluginsOf(registry)
    .filter((plugin) => plugin.isDeclared && isInside(plugin.folder, folder))
    .flatMap(({ format }) => hostsInstalling(format));
  return nearest?.hosts ?? (installing.length > 0 ? installing : hostsReading([folder]));
}
