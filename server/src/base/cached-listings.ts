import { nameOf, parentOf } from './paths';
import type { FolderEntry, Workspace } from './workspace';

/** Lists each folder once, which saves system calls. Only for files that do not change meanwhile. */
export function withCachedListings(workspace: Workspace): Workspace {
  const listings = new Map<string, readonly FolderEntry[]>();
  return {
    read: (path) => workspace.read(path),
    realPath: (path) => workspace.realPath(path),
    isClosed: (folder) => workspace.isClosed?.(folder) ?? false,
    isExecutable: (path) => workspace.isExecutable?.(path),
    list(folder) {
      const entries = listings.get(folder) ?? workspace.list(folder);
      listings.set(folder, entries);
      return entries;
    },
    kindOf(path) {
      const name = nameOf(path);
      const entry = listings.get(parentOf(path))?.find((listed) => listed.name === name);
      return entry && !entry.isBroken ? entry.kind : workspace.kindOf(path);
    },
  };
}
