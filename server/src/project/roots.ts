import { hostFolderOf, USER_SKILL_FOLDERS } from '../hosts/folders';
import { childPath, isInside, joinPath, parentOf, selfAndParents } from '../base/paths';
import type { Workspace } from '../base/workspace';
import { CONFIG_FILE } from './config';

/** A folder searched for skills. */
export interface Root {
  readonly path: string;
  /** The project around it: settings are inherited from there down, and nothing outside it is read. */
  readonly boundary: string;
  /** The user's own skills compete with a project's, but are not checked or tested with it. */
  readonly scope: 'project' | 'user';
  /** Only the folders directly inside are looked at. */
  readonly isShallow?: boolean;
  /** What git ignores is searched too. */
  readonly includesIgnored?: boolean;
}

/** `fallback` serves as the boundary when it holds the path and nothing marks a project. */
export function projectRoot(workspace: Workspace, path: string, fallback: string = path): Root {
  const nearestWith = (name: string): string | undefined =>
    [...selfAndParents(path)].find((folder) => workspace.kindOf(childPath(folder, name)));
  const boundary =
    nearestWith('.git') ??
    nearestWith(CONFIG_FILE) ??
    (isInside(fallback, path) && fallback !== path ? fallback : (hostFolderOf(path)?.base ?? path));
  return { path, boundary, scope: 'project' };
}

/** The root that holds one skill's folder and its siblings. */
export function siblingsRoot(workspace: Workspace, skillFolder: string, fallback?: string): Root {
  // A skill that is a repository of its own has no siblings, only neighbours on the disk.
  if (workspace.kindOf(childPath(skillFolder, '.git')) && !hostFolderOf(skillFolder)) {
    return projectRoot(workspace, skillFolder);
  }
  return { ...projectRoot(workspace, parentOf(skillFolder), fallback), isShallow: true };
}

export function userRoots(workspace: Workspace, home: string): Root[] {
  return USER_SKILL_FOLDERS.map((name) => joinPath(home, name))
    .filter((path) => workspace.kindOf(path) === 'folder')
    .map((path) => ({ path, boundary: path, scope: 'user' }));
}

/** The project that the path lies in or, in none, the path itself. */
export function boundaryOf({ roots }: { readonly roots: readonly Root[] }, path: string): string {
  return roots.find(({ boundary }) => isInside(boundary, path))?.boundary ?? path;
}
