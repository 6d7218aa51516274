import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { childPath, toCorePath } from './paths';
import { MAX_FILE_BYTES, sourceFrom, type ReadFault, type SourceFile } from './source';
import { byName } from './order';
import type { EntryKind, FolderEntry, Workspace } from './workspace';

export const disk: Workspace = {
  read(path) {
    const stats = attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    if (!stats) return unreachable(path);
    if (stats.isDirectory()) return undefined;
    if (!stats.isFile()) return refused(path, 'unreadable');
    if (stats.size > MAX_FILE_BYTES) return refused(path, 'too-large');
    const bytes = attempt(() => fs.readFileSync(path));
    return bytes ? decode(path, bytes) : refused(path, 'unreadable');
  },

  list(folder) {
    const entries: FolderEntry[] = [];
    // A bare drive such as `c:` would mean that drive's current folder.
    for (const entry of attempt(() => fs.readdirSync(`${folder}/`, { withFileTypes: true })) ?? []) {
      const type = typeOfEntry(folder, entry);
      const isLink = type.isSymbolicLink();
      const kind = isLink ? this.kindOf(childPath(folder, entry.name)) : kindFrom(type);
      if (kind) entries.push({ name: entry.name, kind, isLink });
      else if (isLink) entries.push({ name: entry.name, kind: 'file', isLink, isBroken: true });
    }
    return entries.toSorted(byName);
  },

  isClosed(folder) {
    return isDenied(() => fs.readdirSync(`${folder}/`));
  },

  isExecutable(path) {
    const stats = process.platform === 'win32' ? undefined : attempt(() => fs.statSync(path));
    return stats && (stats.mode & 0o111) !== 0;
  },

  kindOf(path) {
    const stats = attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    return stats && kindFrom(stats);
  },

  realPath(path) {
    return attempt(() => toCorePath(fs.realpathSync.native(path))) ?? path;
  },
};

/** On Windows a listing calls every reparse point a link, OneDrive's files and folders among them. */
export function typeOfEntry(folder: string, entry: fs.Dirent): fs.Dirent | fs.Stats {
  if (!entry.isSymbolicLink()) return entry;
  return attempt(() => fs.lstatSync(childPath(folder, entry.name))) ?? entry;
}

export function decode(path: string, bytes: Buffer): SourceFile {
  const source = sourceFrom(path, bytes.toString('utf8'));
  return isUtf8(bytes) ? source : { ...source, fault: 'not-utf8' };
}

export function refused(path: string, fault: ReadFault): SourceFile {
  return { path, text: '', hasBom: false, fault };
}

/** Undefined when nothing is there. */
function unreachable(path: string): SourceFile | undefined {
  if (isDenied(() => fs.statSync(path, { throwIfNoEntry: false }))) return refused(path, 'unreadable');
  return attempt(() => fs.lstatSync(path, { throwIfNoEntry: false })) && refused(path, 'broken-link');
}

function isDenied(operation: () => unknown): boolean {
  try {
    operation();
    return false;
  } catch (error) {
    return ['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}

/** Pipes and devices are neither: reading one could block for ever. */
function kindFrom(stats: fs.Stats | fs.Dirent): EntryKind | undefined {
  return stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : undefined;
}

function attempt<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
