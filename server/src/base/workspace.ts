import type { SourceFile } from './source';

export type EntryKind = 'file' | 'folder';

export interface FolderEntry {
  readonly name: string;
  /** For a link, the kind of its target. */
  readonly kind: EntryKind;
  readonly isLink: boolean;
  /** A link that leads to no file or folder. It is listed as a file, which reads with a fault. */
  readonly isBroken?: boolean;
}

/** The core's only way to files, so that disk, unsaved buffers, git history and tests look the same. */
export interface Workspace {
  /** Undefined when there is no such file; one that cannot be read comes back with a `fault`. */
  read(path: string): SourceFile | undefined;
  /** Sorted by name; empty for a missing or unreadable folder. */
  list(folder: string): readonly FolderEntry[];
  /** Tells an unreadable folder from an empty one. Left out where every folder can be read. */
  isClosed?(folder: string): boolean;
  /** Undefined where files have no mode, as on Windows. */
  isExecutable?(path: string): boolean | undefined;
  kindOf(path: string): EntryKind | undefined;
  /** With links followed; the path itself when it does not exist. */
  realPath(path: string): string;
}
