import * as l10n from '@vscode/l10n';
import { isInside, parentOf, relativePath } from '../base/paths';
import { catalogOfFolders, kindOfFolder } from '../catalog/folder-catalog';
import { installationOf, installationsOf } from '../catalog/installations';
import { isUsersOwn } from '../catalog/placement';
import { viewOf, type CatalogView } from '../catalog/view';
import { HOST_IDS, type HostId } from '../hosts/ids';
import { HOSTS } from '../hosts/profiles';
import { commandsFor } from '../project/plugins';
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
interface FolderCatalogOptions {
  readonly host?: HostId;
  readonly folder?: string;
  readonly contextTokens?: number;
  readonly near?: string;
}

interface FolderCatalog extends CatalogView {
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
