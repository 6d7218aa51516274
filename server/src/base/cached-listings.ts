import { derived } from './derived';
import { nameOf, parentOf } from './paths';
import type { FolderEntry, Workspace } from './workspace';

/** Where a file system may find a name under another spelling than its listing shows. */
const HAS_ALIASES = /[^ -}]|[. ]$/;

/** Lists each folder once, and answers from listings what they tell. Only for files that do not change meanwhile. */
export function withCachedListings(workspace: Workspace): Workspace {
  const listings = new Map<string, readonly FolderEntry[]>();

  /** Undefined when only the file system can tell. */
  const lookUp = (path: string): FolderEntry | 'absent' | undefined => {
    const [parent, name] = [parentOf(path), nameOf(path)];
    const entries = listings.get(parent);
    if (!entries) return parent !== path && lookUp(parent) === 'absent' ? 'absent' : undefined;
    const entry = byLowerCaseName(entries).get(name.toLowerCase());
    if (entry) return entry.name === name && !entry.isBroken ? entry : undefined;
    // A folder that cannot be listed looks empty.
    return entries.length > 0 && name !== '' && !HAS_ALIASES.test(name) ? 'absent' : undefined;
  };

  const realPath = derived((path: string): string => {
    const entry = lookUp(path);
    if (entry === 'absent') return path;
    const isPlain = entry && !entry.isLink && realPath(parentOf(path)) === parentOf(path);
    return isPlain ? path : workspace.realPath(path);
  });

  return {
    read: (path) => workspace.read(path),
    realPath: (path) => realPath(path),
    isClosed: (folder) => !listings.get(folder)?.length && (workspace.isClosed?.(folder) ?? false),
    isExecutable: (path) => workspace.isExecutable?.(path),
    list(folder) {
      const entries = listings.get(folder) ?? (lookUp(folder) === 'absent' ? [] : workspace.list(folder));
      listings.set(folder, entries);
      return entries;
    },
    kindOf(path) {
      const entry = lookUp(path);
      return entry === 'absent' ? undefined : (entry?.kind ?? workspace.kindOf(path));
    },
  };
}

const byLowerCaseName = derived(
  (entries: readonly FolderEntry[]) => new Map(entries.map((entry) => [entry.name.toLowerCase(), entry])),
);
