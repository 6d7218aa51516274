import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { disk } from './disk';
import { childPath, isInAny, nameOf, parentOf } from './paths';
import type { SourceFile } from './source';
import type { EntryKind, FolderEntry, Workspace } from './workspace';

const POLL_MS = 2000;

interface Watch {
  /** Undefined when the system has no more watches to give. */
  readonly watcher: fs.FSWatcher | undefined;
  /** The names that were asked about. In a folder that was listed, every name matters. */
  readonly names: Set<string>;
  isListed: boolean;
}

interface WatchOptions {
  readonly ignored?: string;
  /** Whether a folder that the system cannot watch is reported every few seconds instead. */
  readonly polls: boolean;
}

/** The disk, watched wherever it has been looked at. It does not keep the process alive. */
export class WatchedDisk implements Workspace {
  private readonly watches = new Map<string, Watch>();
  private readonly changed = new Set<string>();
  private readonly replaced = new Set<string>();
  private poll: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(
    private readonly onChange: () => void,
    private readonly options: WatchOptions,
  ) {}

  get folderCount(): number {
    return this.watches.size;
  }

  read(path: string): SourceFile | undefined {
    this.watch(parentOf(path))?.names.add(nameOf(path));
    return disk.read(path);
  }

  kindOf(path: string): EntryKind | undefined {
    this.watch(parentOf(path))?.names.add(nameOf(path));
    return disk.kindOf(path);
  }

  list(folder: string): readonly FolderEntry[] {
    const watch = this.watch(folder);
    if (watch) watch.isListed = true;
    return disk.list(folder);
  }

  isClosed(folder: string): boolean {
    return disk.isClosed?.(folder) ?? false;
  }

  realPath(path: string): string {
    return disk.realPath(path);
  }

  /** Two turns of the event loop include a poll, which delivers the events of a write just made. */
  async hasChanged(): Promise<boolean> {
    await setImmediate();
    await setImmediate();
    return this.changed.size > 0;
  }

  /** The caller must read these again, which also watches a folder that was replaced. */
  takeChanges(): string[] {
    const paths = [...this.changed];
    for (const [folder, { watcher }] of this.replaced.size > 0 ? this.watches : []) {
      if (!isInAny(this.replaced, folder)) continue;
      watcher?.close();
      this.watches.delete(folder);
    }
    this.changed.clear();
    this.replaced.clear();
    return paths;
  }

  stop(): void {
    this.isStopped = true;
    clearInterval(this.poll);
    this.unwatchAll();
  }

  /** Changes that were seen can still be taken. */
  unwatchAll(): void {
    for (const { watcher } of this.watches.values()) watcher?.close();
    this.watches.clear();
  }

  private watch(folder: string): Watch | undefined {
    if (this.isStopped || this.watches.has(folder)) return this.watches.get(folder);
    let watcher: fs.FSWatcher | undefined;
    try {
      watcher = fs
        .watch(`${folder}/`, { persistent: false }, (event, name) => this.onEvent(folder, event, name))
        .on('error', () => this.report(folder, true));
    } catch (error) {
      if (!['ENOSPC', 'EMFILE'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      if (this.options.polls) this.poll ??= setInterval(() => this.reportUnwatched(), POLL_MS).unref();
    }
    const watch = { watcher, names: new Set<string>(), isListed: false };
    this.watches.set(folder, watch);
    return watch;
  }

  private onEvent(folder: string, event: fs.WatchEventType, name: string | null): void {
    const watch = this.watches.get(folder);
    if (!name) this.report(folder, event === 'rename');
    else if (watch?.isListed || watch?.names.has(name))
      this.report(childPath(folder, name), event === 'rename');
  }

  private reportUnwatched(): void {
    for (const [folder, { watcher }] of this.watches) if (!watcher) this.report(folder, false);
  }

  private report(path: string, isReplaced: boolean): void {
    if (path === this.options.ignored) return;
    this.changed.add(path);
    if (isReplaced && this.watches.has(path)) this.replaced.add(path);
    this.onChange();
  }
}
