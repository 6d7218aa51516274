import { decode, refused } from './disk';
import { isInside } from './paths';
import { MAX_FILE_BYTES, type SourceFile } from './source';
import { byName } from './order';
import type { EntryKind, FolderEntry, Workspace } from './workspace';

/** Files held in memory. A folder exists while it holds a file. */
export class MemoryWorkspace implements Workspace {
  private readonly files = new Map<string, SourceFile>();

  constructor(files: Readonly<Record<string, string | Buffer>> = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  write(path: string, content: string | Buffer): void {
    const bytes = Buffer.from(content);
    this.files.set(path, bytes.length > MAX_FILE_BYTES ? refused(path, 'too-large') : decode(path, bytes));
  }

  /** Removes a file, or a folder with everything in it. */
  delete(path: string): void {
    for (const file of this.pathsUnder(path)) this.files.delete(file);
  }

  move(from: string, to: string): void {
    const moved = [...this.files.values()].filter((source) => isInside(from, source.path));
    this.delete(from);
    for (const source of moved) {
      const path = to + source.path.slice(from.length);
      this.files.set(path, { ...source, path });
    }
  }

  pathsUnder(folder: string): string[] {
    return [...this.files.keys()].filter((path) => isInside(folder, path));
  }

  read(path: string): SourceFile | undefined {
    return this.files.get(path);
  }

  list(folder: string): readonly FolderEntry[] {
    const entries = new Map<string, FolderEntry>();
    for (const path of this.pathsUnder(folder)) {
      const [name, deeper] = path.slice(folder.length).split('/').filter(Boolean);
      if (name) entries.set(name, { name, kind: deeper ? 'folder' : 'file', isLink: false });
    }
    return [...entries.values()].sort(byName);
  }

  kindOf(path: string): EntryKind | undefined {
    return this.files.has(path) ? 'file' : this.pathsUnder(path).length > 0 ? 'folder' : undefined;
  }

  realPath(path: string): string {
    return path;
  }
}
