import { hostFolderOf } from '../hosts/folders';
import { derivedFrom } from '../project/derived';
import type { HostId } from '../hosts/ids';
import { load, loadAs } from '../hosts/load';
import { notFound, type LoadStatus, type NotFoundCause } from '../hosts/load-status';
import type { Search } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { hostsInstalling, isLeftBehind, shipmentOf, shipmentsOf } from '../project/plugins';
import type { Registry } from '../project/registry';

/**
 * What the host makes of the skill where it lies, by any link that leads to it. A skill in no host's
 * folder is judged as if `skillsFolder` were this host's, or else as if installed directly in it.
 */
export function loadStatusOf(
  registry: Registry,
  skill: Skill,
  host: HostId,
  skillsFolder?: string,
): LoadStatus {
  return skillsFolder === undefined
    ? statusInPlace(registry, host, skill)
    : statusOf(registry, host, skill, skillsFolder);
}

/** Like `loadStatusOf`, and minds whether a plugin delivers the skill. `otherwise` judges one that has to do with none. */
export function installedStatusOf(
  registry: Registry,
  skill: Skill,
  host: HostId,
  otherwise = (one: Skill): LoadStatus => loadStatusOf(registry, one, host),
): LoadStatus {
  const shipment = shipmentOf(registry, skill, host);
  if (shipment) {
    const { failure } = shipment.plugin;
    return failure === 'invalid-plugin' ? notFound(failure) : loadStatusOf(registry, skill, host);
  }
  // A command in a listing that stands for any host is read as its own host reads it.
  const [first] = shipmentsOf(registry, skill);
  const [reader] = first?.kind === 'command' ? hostsInstalling(first.plugin.format) : [];
  if (reader) return installedStatusOf(registry, skill, reader);
  return isLeftBehind(registry, skill, host) ? notFound('not-in-plugin') : otherwise(skill);
}

const statusInPlace = derivedFrom('layout', statusOf);

function statusOf(registry: Registry, host: HostId, skill: Skill, skillsFolder?: string): LoadStatus {
  const { search } = HOSTS[host];
  const shipment = shipmentOf(registry, skill, host);
  const cause =
    search && !skill.isLoose && !shipment && whyMissed(registry.foldersOf(skill), host, search, skillsFolder);
  if (cause) return notFound(cause);
  const loading = shipment ? load(skill, host, shipment) : loadAs(skill, host);
  return (
    HOSTS[host].adjustLoad?.(skill, loading, {
      workspace: registry.workspace,
      isUsers: isUsersOwn(registry, skill),
    }) ?? loading
  );
}

/** Whether it comes from the user's own folders rather than a project's. */
export function isUsersOwn(registry: Registry, skill: Skill): boolean {
  return registry.rootOf(skill)?.scope === 'user';
}

function whyMissed(
  folders: readonly string[],
  host: HostId,
  search: Search,
  skillsFolder: string | undefined,
): NotFoundCause | undefined {
  let cause: NotFoundCause | undefined;
  for (const folder of folders) {
    const home = hostFolderOf(folder);
    if (home?.hosts.includes(host)) {
      cause = missedBelow(search, home.name, folder.slice(home.path.length));
      if (!cause) return undefined;
    } else if (home) cause ??= 'other-folder';
  }
  const folder = folders[0] ?? '';
  const below = folder.slice(skillsFolder?.length ?? folder.lastIndexOf('/'));
  return cause ?? missedBelow(search, search.projectFolders[0], below);
}

/** Why a search of the named host folder does not come to the path below it. */
function missedBelow(search: Search, name: string | undefined, below: string): NotFoundCause | undefined {
  let depth = 0;
  for (let slash = below.indexOf('/'); slash >= 0; slash = below.indexOf('/', slash + 1)) depth++;
  if (depth < search.minDepth) return 'too-shallow';
  if (depth > search.maxDepth) return 'too-deep';
  if (search.reservedName && below.toLowerCase() === `/${search.reservedName}`) return 'reserved-folder';
  return below.includes('/.') && search.skipsHiddenIn?.some((folder) => folder === name)
    ? 'hidden-folder'
    : undefined;
}
