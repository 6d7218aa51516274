import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import { loadingOf } from '../hosts/load';
import { notFound, type Loading, type NotFoundCause } from '../hosts/loading';
import type { Search } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import type { Registry } from './registry';

/**
 * What the host makes of the skill where it lies, by any link that leads to it. A skill in no
 * host's folder is judged as if it were installed directly in this host's.
 */
export function standingOf(registry: Registry, skill: Skill, host: HostId): Loading {
  const { search } = HOSTS[host];
  if (!search || skill.isLoose) return loadingOf(skill, host);
  const causes = registry.foldersOf(skill).flatMap((folder) => {
    const home = hostFolderOf(folder);
    if (!home) return [];
    return [home.hosts.includes(host) ? missedBelow(search, home.path, folder) : 'other-folder'];
  });
  if (causes.length === 0 || causes.includes(undefined)) return loadingOf(skill, host);
  return notFound(causes.find((cause) => cause !== 'other-folder') ?? 'other-folder');
}

/** Why a search of `skillsFolder` does not come to `folder`. */
export function missedBelow(search: Search, skillsFolder: string, folder: string): NotFoundCause | undefined {
  const steps = folder.slice(skillsFolder.length).split('/').filter(Boolean);
  if (steps.length < search.minDepth) return 'too-shallow';
  if (steps.length > search.maxDepth) return 'too-deep';
  return search.skipsHiddenFolders && steps.some((step) => step.startsWith('.'))
    ? 'hidden-folder'
    : undefined;
}
