import type { LiveProject } from '../api/live-project';
import { disk } from '../base/disk';
import { isInside, parentOf, selfAndParents } from '../base/paths';
import { filesBelow } from '../base/walk';
import { WatchedDisk } from '../base/watched-disk';
import type { EntryKind } from '../base/workspace';

/** Lets a file be written whole before it is read. */
const SETTLE_MS = 100;
/** The system has only so many watches, and the editor needs its share. */
const MAX_FOLDERS_AT_ONCE = 2000;
const MAX_FOLDERS_KEPT = 3000;
const FEW_SKILLS = 200;

/**
 * On Linux, VS Code never reports on the inner folders of a `mkdir -p` or a quick copy
 * (parcel-bundler/watcher#97), so the server watches new folders itself.
 */
export class NewFolders {
  private readonly watched = new WatchedDisk(() => this.reportSoon(), { polls: false });
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly project: LiveProject,
    private readonly onChange: (paths: string[]) => void,
  ) {}

  /** Call with the paths that changed, before they are read. */
  follow(paths: readonly string[]): void {
    if (this.watched.folderCount > MAX_FOLDERS_KEPT) {
      this.clear();
      this.watchFirstSkills();
    }
    this.watchBelow(paths);
  }

  /** The server starts with a workspace's first skills, so it has not seen their folders being made. */
  watchFirstSkills(): void {
    const { skills, paths } = this.project;
    if (skills.length > FEW_SKILLS) return;
    const folders = skills.map(({ folder }) => folder);
    for (const above of new Set(folders.flatMap((folder) => [...selfAndParents(parentOf(folder))])))
      if (paths.some((top) => isInside(top, above))) this.watched.list(above);
    this.watchBelow(folders);
  }

  clear(): void {
    this.watched.unwatchAll();
  }

  /** Watches those of the paths that are folders, with the folders below them. */
  private watchBelow(paths: readonly string[]): void {
    let room = MAX_FOLDERS_AT_ONCE;
    const isWanted = (kind: EntryKind | undefined, path: string): boolean =>
      kind === 'folder' && room-- > 0 && this.project.isSearched(path);
    for (const path of paths) {
      if (!isWanted(disk.kindOf(path), path)) continue;
      // Listing a folder is what watches it.
      Array.from(filesBelow(this.watched, path, ({ kind }, below) => isWanted(kind, below)));
    }
  }

  private reportSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onChange(this.watched.takeChanges());
    }, SETTLE_MS);
  }
}
