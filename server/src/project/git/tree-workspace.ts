import { derived } from '../../base/derived';
import { decode, refused } from '../../base/disk';
import { groupBy } from '../../base/group-by';
import { childPath, isInside, nameOf, parentOf } from '../../base/paths';
import { MAX_FILE_BYTES, type SourceFile } from '../../base/source';
import { byName } from '../../base/order';
import type { EntryKind, FolderEntry, Workspace } from '../../base/workspace';
import { resolveFrom, type FileTree, type TreeNode } from './file-tree';

const MAX_LINK_HOPS = 40;

/** Reads one version of the files. Its links stay in that version, absolute ones too. */
export class TreeWorkspace implements Workspace {
  private readonly listingOf = derived((folder: string) => this.entriesIn(folder));

  constructor(
    readonly tree: FileTree,
    private readonly today: Workspace,
  ) {}

  holds(path: string): boolean {
    return this.tree.tops.some((top) => isInside(top, path));
  }

  /** With links followed. Undefined outside the repositories. */
  nodeAt(path: string): TreeNode | undefined {
    const real = this.follow(path);
    return this.holds(real) ? this.tree.nodeAt(real) : undefined;
  }

  read(path: string): SourceFile | undefined {
    const real = this.follow(path);
    const node = this.nodeAt(real);
    if (node?.stored) {
      const bytes = node.stored.commit.contentOf(node.stored.entry);
      return bytes.length > MAX_FILE_BYTES ? refused(path, 'too-large') : decode(path, bytes);
    }
    if (this.holds(real) && node?.kind !== 'file') return undefined;
    const source = this.today.read(node?.workingPath ?? real);
    return source && { ...source, path };
  }

  /** Fetches many files from git at once. */
  async readAhead(paths: readonly string[]): Promise<void> {
    const stored = paths.flatMap((path) => this.nodeAt(path)?.stored ?? []);
    for (const [commit, files] of groupBy(stored, (file) => file.commit))
      await commit.readAhead(files.map(({ entry }) => entry));
  }

  list(folder: string): readonly FolderEntry[] {
    const real = this.follow(folder);
    return this.holds(real) ? this.listingOf(real) : this.today.list(real);
  }

  kindOf(path: string): EntryKind | undefined {
    const real = this.follow(path);
    if (!this.holds(real)) return this.today.kindOf(real);
    const kind = this.tree.nodeAt(real)?.kind;
    return kind === 'link' ? undefined : kind;
  }

  realPath(path: string): string {
    const real = this.follow(path);
    return this.kindOf(real) ? real : path;
  }

  private entriesIn(folder: string): FolderEntry[] {
    const entries = [...this.tree.namesIn(folder)].flatMap((name): FolderEntry | [] => {
      const path = childPath(folder, name);
      const kind = this.tree.nodeAt(path)?.kind;
      if (kind !== 'link') return kind ? { name, kind, isLink: false } : [];
      const target = this.kindOf(path);
      return target
        ? { name, kind: target, isLink: true }
        : { name, kind: 'file', isLink: true, isBroken: true };
    });
    return entries.sort(byName);
  }

  /** A loop of links ends on a link, which counts as no file. */
  private follow(path: string, hops = { left: MAX_LINK_HOPS }): string {
    if (this.tree.tops.includes(path)) return path;
    if (!this.holds(path)) {
      // A link may name a repository by another path than the one that it was opened by.
      const real = this.today.realPath(path);
      const top = this.tree.tops.find((one) => isInside(this.today.realPath(one), real));
      return top === undefined ? real : this.follow(top + real.slice(this.today.realPath(top).length), hops);
    }
    const folder = this.follow(parentOf(path), hops);
    const here = childPath(folder, nameOf(path));
    if (!this.holds(here)) return hops.left-- > 0 ? this.follow(here, hops) : here;
    const target = this.tree.nodeAt(here)?.target;
    return target !== undefined && hops.left-- > 0 ? this.follow(resolveFrom(folder, target), hops) : here;
  }
}
