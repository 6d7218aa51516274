import nodePath from 'node:path';

// Inside the core every path is absolute, with forward slashes and a lower-case drive letter,
// so that one file has one spelling on every platform.

/** Most paths do not, and `node:path` is slow enough to show in a large check. */
const NEEDS_RESOLVING = /^[^/]|\/\.{0,2}(?:\/|$)|^$/;

export function toCorePath(nativePath: string, platform: nodePath.PlatformPath = nodePath): string {
  return platform
    .resolve(nativePath)
    .replaceAll(platform.sep, '/')
    .replace(/^[A-Z]:/, (drive) => drive.toLowerCase())
    .replace(/(?<=.)\/$/, '');
}

/** Resolves `.` and `..`, and keeps the two slashes that start a Windows network path. */
export function joinPath(folder: string, ...parts: string[]): string {
  const joined = [folder, ...parts].join('/');
  if (!NEEDS_RESOLVING.test(joined)) return joined;
  return (
    (folder.startsWith('//') ? '/' : '') + nodePath.posix.join(folder, ...parts).replace(/(?<=.)\/$/, '')
  );
}

/** The cheap form of `joinPath`, for one name taken from a folder listing. */
export function childPath(folder: string, name: string): string {
  return folder === '/' ? `/${name}` : `${folder}/${name}`;
}

/** The top of the file system is its own parent. */
export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? path : path.slice(0, Math.max(slash, 1));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) &&
    (path.length === folder.length || path[folder.length] === '/' || folder === '/')
  );
}

export function relativePath(from: string, to: string): string {
  if (isInside(from, to) && from.length > 1 && !NEEDS_RESOLVING.test(to)) return to.slice(from.length + 1);
  return nodePath.posix.relative(`/${from}`, `/${to}`);
}

/** The path itself, then each folder above it. */
export function* selfAndParents(path: string): Generator<string> {
  for (
    let current = path, previous = '';
    current !== previous;
    previous = current, current = parentOf(current)
  ) {
    yield current;
  }
}

/** Whether the path is one of the folders, or lies below one. */
export function isInAny(folders: Pick<ReadonlySet<string>, 'has'>, path: string): boolean {
  return [...selfAndParents(path)].some((above) => folders.has(above));
}

/** The same items with each `file` spelt another way, such as relative or as a URI. */
export function mapFile<Item extends { file: string }>(
  items: readonly Item[],
  spell: (file: string) => string,
): Item[] {
  return items.map((item) => ({ ...item, file: spell(item.file) }));
}
