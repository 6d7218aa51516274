import { disk } from '../base/disk';
import { filesBelow } from '../base/walk';
import { WatchedDisk } from '../base/watched-disk';
import type { EntryKind } from '../base/workspace';

/** Lets a file be written whole before it is read. */
const SETTLE_MS = 100;
/** The system has only so many watches, and the editor needs its share. */
const MAX_FOLDERS_AT_ONCE = 2000;
const MAX_FOLDERS_KEPT = 3000;

/**
 * On Linux, VS Code never reports on the inner folders of a `mkdir -p` or a quick copy
 * (parcel-bundler/watcher#97), so the server watches new folders itself.
 */
export class NewFolders {
  private readonly watched = new WatchedDisk(() => this.reportSoon(), { polls: false });
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly isSearched: (folder: string) => boolean,
    private readonly onChange: (paths: string[]) => void,
  ) {}

  get isFull(): boolean {
    return this.watched.folderCount > MAX_FOLDERS_KEPT;
  }

  clear(): void {
    this.watched.unwatchAll();
  }

  /** Watches those of the paths that are folders, with the folders below them. */
  watchBelow(paths: readonly string[]): void {
    let room = MAX_FOLDERS_AT_ONCE;
    const isWanted = (kind: EntryKind | undefined, path: string): boolean =>
      kind === 'folder' && room-- > 0 && this.isSearched(path);
    for (const path of paths) {
      if (!isWanted(disk.kindOf(path), path)) continue;
      // Listing a folder is what watches it.
      Array.from(filesBelow(this.watched, path, ({ kind }, below) => isWanted(kind, below)));
    }
  }

  /** Watches for what appears directly in these folders. */
  watch(folders: Iterable<string>): void {
    for (const folder of folders) this.watched.list(folder);
  }

  private reportSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onChange(this.watched.takeChanges());
    }, SETTLE_MS);
  }
}
