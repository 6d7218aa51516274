import { homedir } from 'node:os';
import { disk, refused } from './disk';
import { childPath, isInside, joinPath, parentOf, relativePath, selfAndParents, toCorePath } from './paths';
import type { SourceFile } from './source';
import type { Workspace } from './workspace';

/** Resolves a path that a user's file names, or undefined if it leaves `boundary`, by `..` or through a link. */
export function resolveWithin(
  workspace: Workspace,
  boundary: string,
  folder: string,
  written: string,
): string | undefined {
  const relative = written.replaceAll('\\', '/');
  if (/^(\/|~|[a-z]:)/i.test(relative)) return undefined;
  const path = joinPath(folder, relative);
  if (!isInside(boundary, path)) return undefined;
  return leadsOutside(workspace, boundary, folder, path) ? undefined : path;
}

/** Reads a file found by listing, but refuses a link that leaves the project. */
export function readWithin(
  workspace: Workspace,
  boundary: string,
  folder: string,
  path: string,
): SourceFile | undefined {
  return leadsOutside(workspace, boundary, folder, path)
    ? refused(path, 'outside-project')
    : workspace.read(path);
}

export function leadsOutside(workspace: Workspace, boundary: string, folder: string, path: string): boolean {
  const real = workspace.realPath(path);
  if (real === path) return false;
  // A skill's own folder may itself be a link to somewhere else.
  if ([boundary, folder].some((allowed) => isInside(workspace.realPath(allowed), real))) return false;
  return !isUsersOwnLink(path);
}

/** Dotfile managers link skills file by file into folders such as `~/.claude/skills`. A repository's links are not the user's. */
function isUsersOwnLink(path: string): boolean {
  const folders = [parentOf(path), disk.realPath(parentOf(path))].flatMap((start) => [
    ...selfAndParents(start),
  ]);
  return (
    /^\.(config\/)?[\w-]+\/skills?\//.test(relativePath(toCorePath(homedir()), path)) &&
    !folders.some((folder) => disk.kindOf(childPath(folder, '.git')))
  );
}
