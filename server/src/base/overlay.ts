import { refused } from './disk';
import { MAX_FILE_BYTES, type SourceFile } from './source';
import type { EntryKind, FolderEntry, Workspace } from './workspace';

/** Unsaved text on top of another workspace, which still decides which files exist. */
export class OverlayWorkspace implements Workspace {
  private readonly buffers = new Map<string, string>();

  constructor(private readonly base: Workspace) {}

  open(path: string, text: string): void {
    this.buffers.set(path, text);
  }

  close(path: string): void {
    this.buffers.delete(path);
  }

  read(path: string): SourceFile | undefined {
    const saved = this.base.read(path);
    const text = this.buffers.get(path);
    if (!saved || text === undefined) return saved;
    if (text.length > MAX_FILE_BYTES) return refused(path, 'too-large');
    // The editor saves in the same encoding, so the fault stays.
    return { path, text, hasBom: saved.hasBom, ...(saved.fault === 'not-utf8' && { fault: saved.fault }) };
  }

  list(folder: string): readonly FolderEntry[] {
    return this.base.list(folder);
  }

  isClosed(folder: string): boolean {
    return this.base.isClosed?.(folder) ?? false;
  }

  isExecutable(path: string): boolean | undefined {
    return this.base.isExecutable?.(path);
  }

  kindOf(path: string): EntryKind | undefined {
    return this.base.kindOf(path);
  }

  realPath(path: string): string {
    return this.base.realPath(path);
  }
}
