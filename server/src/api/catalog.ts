import * as l10n from '@vscode/l10n';
import { groupBy } from '../base/group-by';
import { isInside, parentOf, relativePath } from '../base/paths';
import { catalogOfFolders, kindOfFolder } from '../catalog/folder-catalog';
import { installationOf, installationsOf, troublesOf } from '../catalog/installations';
import { isUsersOwn } from '../catalog/placement';
import { viewOf, type CatalogView } from '../catalog/view';
import { HOST_IDS, type HostId } from '../hosts/ids';
import { HOSTS } from '../hosts/profiles';
import { commandsFor, commandsOf, declaredPluginsOf, pluginsOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import type { Project } from './project';

export interface HostLabel {
  readonly id: HostId;
  readonly label: string;
}

export function labelHosts(ids: readonly HostId[] = HOST_IDS): HostLabel[] {
  return ids.map((id) => ({ id, label: HOSTS[id].label }));
}

/** What a host lists of the project's skills. */
export function catalog(
  { registry, paths, skills }: Project,
  host: HostId,
  contextTokens?: number,
): CatalogView {
  const commands = commandsFor(registry, host).filter(({ file }) =>
    paths.some((path) => isInside(path, file)),
  );
  const chosen = new Set([...skills, ...commands]);
  return viewOf(registry, catalogOfFolders(registry, host, paths, { contextTokens }), (skill) =>
    chosen.has(skill),
  );
}

/** What is left out is chosen to suit the skill of the file `near`, or else the project. */
export interface FolderCatalogOptions {
  readonly host?: HostId;
  readonly folder?: string;
  readonly contextTokens?: number;
  readonly near?: string;
}

export interface FolderCatalog extends CatalogView {
  readonly folder: string;
  readonly contextTokens: number;
  /** Every folder that has a catalog. */
  readonly folders: readonly { readonly file: string; readonly label: string }[];
}

/** What a host lists in one of the project's folders, with the user's own skills. Undefined without skills. */
export function folderCatalog(
  { registry }: Project,
  options: FolderCatalogOptions,
): FolderCatalog | undefined {
  const isUsers = (skill: Skill): boolean => isUsersOwn(registry, skill);
  const near =
    (options.near ? registry.ownerOf(options.near) : undefined) ??
    registry.skills.find((skill) => !isUsers(skill)) ??
    registry.skills[0];
  if (!near) return undefined;
  const roots = registry.roots
    .filter((root) => root.scope === 'project' && !root.includesIgnored)
    .map((root) => root.path);
  const folders = [...new Set([...roots, ...installationsOf(registry).map(({ folder }) => folder)])].sort();
  const folder = folders.find((path) => path === options.folder) ?? installationOf(registry, near).folder;
  const host = options.host ?? registry.targetsOf(near).find((id) => id !== 'spec') ?? 'spec';
  const contextTokens = options.contextTokens ?? registry.configOf(near).limits.contextTokens;
  const skills = registry.skills.filter(
    (skill) => isUsers(skill) || registry.foldersOf(skill).some((path) => isInside(folder, path)),
  );
  const commands = commandsFor(registry, host).filter(({ file }) => isInside(folder, file));
  const view = viewOf(
    registry,
    catalogOfFolders(registry, host, [folder], { skills, commands, contextTokens }),
  );
  const [skillsFolder] = HOSTS[host].search?.projectFolders ?? [];
  const notes =
    skillsFolder && !view.skills.some(({ plugin }) => plugin) && kindOfFolder(registry, folder) !== 'project'
      ? [...view.notes, l10n.t('Shown as if these skills were installed in {0}.', skillsFolder)]
      : view.notes;
  const labelled = folders.map((file) => {
    const root = roots.find((candidate) => isInside(candidate, file));
    return { file, label: root ? relativePath(parentOf(root), file) : file };
  });
  return { ...view, notes, folder, contextTokens, folders: labelled };
}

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
  const byFile = groupBy(commands, ({ file }) => file);
  return commands
    .filter((command) => byFile.get(command.file)?.[0] === command)
    .map((command) => infoOf(registry, command, 'command'));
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
