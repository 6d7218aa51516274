import type { HostId } from '../../server/src/hosts/ids';
import { viewOf } from '../../server/src/catalog/view';
import { catalogOfFolders } from '../../server/src/catalog/folder-catalog';
import { Registry } from '../../server/src/project/registry';
import { userRoots } from '../../server/src/project/roots';
import { disk } from '../../server/src/base/disk';

export function registryAt({ project, home }: { project: string; home?: string }) {
  const own = home ? userRoots(disk, home) : [];
  return Registry.load(disk, [{ path: project, boundary: project, scope: 'project' }, ...own]);
}

/** What `skilldesk catalog` says. Claude Code and Qwen Code can only be asked for their listing, the others for what they parsed. */
export function predict(registry: Registry, project: string, host: HostId, contextTokens = Infinity) {
  const { skills } = viewOf(registry, catalogOfFolders(registry, host, [project], { contextTokens }));
  return skills.map(({ name, file, listed, description }) => ({
    name,
    file,
    description: host === 'claude-code' || host === 'qwen-code' ? listed : description,
  }));
}
