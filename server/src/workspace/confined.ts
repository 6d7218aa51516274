import { isInside, joinPath } from './paths';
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
  if (!workspace.kindOf(path)) return path;
  const real = workspace.realPath(path);
  // A skill's own folder may itself be a link to somewhere else.
  return [boundary, folder].some((allowed) => isInside(workspace.realPath(allowed), real)) ? path : undefined;
}
