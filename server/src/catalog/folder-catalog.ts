import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import { notFound, type LoadStatus } from '../hosts/load-status';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { childPath, isInside, nameOf, parentOf } from '../base/paths';
import { catalogOf, type Catalog, type CatalogOptions } from './catalog';
import { installedStatusOf, isUsersOwn, loadStatusOf } from './placement';
import { liesOnlyIn, marketplaceFolders, shipmentOf } from '../project/plugins';
import type { Registry } from '../project/registry';

/**
 * - `project`: it has host folders, and the host is started in it.
 * - `collection`: a plain folder of skills, which is copied whole to the host's skills folder.
 * - `other`: each skill in it is installed on its own.
 */
export type FolderKind = 'project' | 'collection' | 'other';

export function kindOfFolder(registry: Registry, folder: string): FolderKind {
  const folders = registry.skills.flatMap((skill) => registry.foldersOf(skill));
  if (folders.some((path) => hostFolderOf(path)?.base === folder)) return 'project';
  if (folders.includes(folder) || hostFolderOf(folder)) return 'other';
  return nameOf(folder) === 'skills' || folders.some((path) => parentOf(path) === folder)
    ? 'collection'
    : 'other';
}

/** The catalog that the host would build from these folders as they are laid out. */
export function catalogOfFolders(
  registry: Registry,
  host: HostId,
  folders: readonly string[],
  options: Omit<CatalogOptions, 'judge'>,
): Catalog {
  // Only a marketplace that is looked at whole is held to what it offers. The rest may be installed in other ways.
  const marketplaces = new Set(
    marketplaceFolders(registry, host).filter((path) => folders.some((folder) => isInside(folder, path))),
  );
  const innermostFirst = folders
    .toSorted((a, b) => b.length - a.length)
    .map((folder) => ({ folder, kind: kindOfFolder(registry, folder) }));
  const outsidePlugins = (skill: Skill): LoadStatus => {
    if (liesOnlyIn(registry, skill, marketplaces)) return notFound('not-in-plugin');
    const { folder = '', kind } = innermostFirst.find(({ folder }) => isInside(folder, skill.folder)) ?? {};
    if (HOSTS[host].search && isForOtherHost(registry, skill, host)) return notFound('other-folder');
    if (kind === 'project' && HOSTS[host].search) return loadStatusInProject(registry, skill, host, folder);
    // A deeper `skills` folder is a collection of its own.
    const isMember = kind === 'collection' && !skill.folder.includes('/skills/', folder.length);
    return loadStatusOf(registry, skill, host, isMember ? folder : undefined);
  };
  const judge = (skill: Skill): LoadStatus =>
    marketplaces.size > 0 && shipmentOf(registry, skill, host)?.plugin.failure === 'not-in-marketplace'
      ? notFound('not-in-marketplace')
      : installedStatusOf(registry, skill, host, outsidePlugins);
  return catalogOf(registry, host, { ...options, judge });
}

/** It lies only where a host without a profile looks, such as `.windsurf/skills`, or in a home folder that this one skips. */
function isForOtherHost(registry: Registry, skill: Skill, host: HostId): boolean {
  const { userFolders = [] } = HOSTS[host].search ?? {};
  return registry.foldersOf(skill).every((folder) => {
    const home = hostFolderOf(folder);
    if (home) return isUsersOwn(registry, skill) && !userFolders.includes(home.name);
    return (
      /\/\.[a-z]+\/skills\//.test(folder.slice(skill.boundary.length)) && !shipmentOf(registry, skill, host)
    );
  });
}

function loadStatusInProject(registry: Registry, skill: Skill, host: HostId, project: string): LoadStatus {
  const homes = registry.foldersOf(skill).flatMap((folder) => hostFolderOf(folder) ?? []);
  const read = homes.filter((home) => home.hosts.includes(host));
  const plain = childPath(project, 'skills');
  if (HOSTS[host].search?.projectFolders.includes('skills') && isInside(plain, skill.folder))
    return loadStatusOf(registry, skill, host, plain);
  if (read.length === 0) return notFound('other-folder');
  return read.some((home) => home.base === project)
    ? loadStatusOf(registry, skill, host)
    : notFound('subproject');
}
