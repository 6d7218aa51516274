import { joinPath } from '../base/paths';
import type { Workspace } from '../base/workspace';
import { PROJECT_SKILL_FOLDERS } from '../hosts/folders';
import { Discovery } from './discovery';
import type { Root } from './roots';

/** The root's host folders in which git ignores skills. Hosts load those all the same. */
export function ignoredRoots(workspace: Workspace, root: Root): Root[] {
  const tracked = new Discovery(workspace, root);
  const all = new Discovery(workspace, { ...root, includesIgnored: true });
  return PROJECT_SKILL_FOLDERS.map((name) => joinPath(root.path, name))
    .filter((path) => all.countReachedIn(path) > tracked.countReachedIn(path))
    .map((path) => ({ ...root, path, isShallow: true, includesIgnored: true }));
}
