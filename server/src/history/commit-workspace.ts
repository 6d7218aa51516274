import { decode, refused } from '../workspace/disk';
import { childPath, isInside, joinPath, nameOf, parentOf, toCorePath } from '../workspace/paths';
import { MAX_FILE_BYTES, type SourceFile } from '../workspace/source';
import { byName, type EntryKind, type FolderEntry, type Workspace } from '../workspace/workspace';
import type { Repository, TreeEntry } from './repository';

// What discovery is sure to ask for is fetched in one go; any other file costs a process of its own.
const READ_AHEAD = /(^|\/)(skill\.md|manifest\.json|workflow\.ya?ml|skilldesk\.yaml|\.gitignore)$/i;
const MAX_LINK_HOPS = 40;

/** A repository's files as one commit has them, at their usual paths. Submodules and all else are `outside`'s. */
export class CommitWorkspace implements Workspace {
  private readonly entries = new Map<string, TreeEntry>();
  private readonly folders = new Map<string, Set<string>>();

  private constructor(
    private readonly repository: Repository,
    tree: readonly TreeEntry[],
    private readonly contents: Map<string, Buffer>,
    private readonly outside: Workspace,
  ) {
    this.folders.set(repository.folder, new Set());
    for (const entry of tree) {
      const path = childPath(repository.folder, entry.path);
      this.entries.set(path, entry);
      this.enlist(path);
    }
  }

  static async open(repository: Repository, commit: string, outside: Workspace): Promise<CommitWorkspace> {
    const tree = await repository.treeOf(commit);
    const wanted = tree.filter(({ kind, path }) => kind === 'link' || READ_AHEAD.test(path));
    const contents = await repository.contentsOf(wanted.map(({ id }) => id));
    return new CommitWorkspace(repository, tree, contents, outside);
  }

  read(path: string): SourceFile | undefined {
    const { real, isOutside } = this.follow(path);
    if (isOutside) {
      const source = this.outside.read(real);
      return source && { ...source, path };
    }
    const entry = this.entries.get(real);
    if (!entry || entry.kind === 'link') return undefined;
    const bytes = this.contentOf(entry);
    return bytes.length > MAX_FILE_BYTES ? refused(path, 'too-large') : decode(path, bytes);
  }

  list(folder: string): readonly FolderEntry[] {
    const { real, isOutside } = this.follow(folder);
    if (isOutside) return this.outside.list(real);
    const entries = [...(this.folders.get(real) ?? [])].flatMap((name) => {
      const path = childPath(real, name);
      const kind = this.kindOf(path);
      return kind ? [{ name, kind, isLink: this.entries.get(path)?.kind === 'link' }] : [];
    });
    return entries.sort(byName);
  }

  kindOf(path: string): EntryKind | undefined {
    const { real, isOutside } = this.follow(path);
    if (isOutside) return this.outside.kindOf(real);
    if (this.folders.has(real)) return 'folder';
    const entry = this.entries.get(real);
    return entry && entry.kind !== 'link' ? 'file' : undefined;
  }

  realPath(path: string): string {
    const { real, isOutside } = this.follow(path);
    return isOutside ? this.outside.realPath(real) : this.kindOf(real) ? real : path;
  }

  private enlist(path: string): void {
    const parent = parentOf(path);
    const siblings = this.folders.get(parent);
    this.folders.set(parent, (siblings ?? new Set<string>()).add(nameOf(path)));
    if (!siblings) this.enlist(parent);
  }

  /** Resolves the commit's own links. A loop of them ends on a link, which counts as no file. */
  private follow(path: string, hops = 0): { real: string; isOutside: boolean } {
    if (!isInside(this.repository.folder, path)) return { real: path, isOutside: true };
    let known = path;
    while (!this.entries.has(known) && !this.folders.has(known)) known = parentOf(known);
    const entry = this.entries.get(known);
    if (entry?.kind !== 'link' || hops === MAX_LINK_HOPS)
      return { real: path, isOutside: entry?.kind === 'submodule' };
    const written = this.contentOf(entry).toString();
    const target = written.startsWith('/') ? toCorePath(written) : joinPath(parentOf(known), written);
    return this.follow(target + path.slice(known.length), hops + 1);
  }

  private contentOf({ id }: TreeEntry): Buffer {
    const content = this.contents.get(id) ?? this.repository.contentOf(id);
    this.contents.set(id, content);
    return content;
  }
}
