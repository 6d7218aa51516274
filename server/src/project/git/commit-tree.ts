import { childPath, isInAny, nameOf, parentOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import type { TreeNode } from './file-tree';
import { Repository, type TreeEntry } from './repository';

// What discovery is sure to ask for is fetched in one go; any other file costs a process of its own.
const READ_AHEAD = /(^|\/)(skill\.md|manifest\.json|workflow\.ya?ml|skilldesk\.yaml|\.gitignore)$/i;

/** A ref, resolved in one repository. */
export interface Commit {
  readonly repository: Repository;
  readonly id: string;
}

export interface StoredFile {
  readonly commit: CommitTree;
  readonly entry: TreeEntry;
}

/** A repository's files as one commit has them, at their usual paths. */
export class CommitTree {
  readonly entries = new Map<string, TreeEntry>();
  private readonly submodules = new Map<string, string>();
  private readonly folders = new Map<string, Set<string>>();
  private readonly contents = new Map<string, Buffer>();

  private constructor(
    readonly repository: Repository,
    tree: readonly TreeEntry[],
  ) {
    this.folders.set(repository.folder, new Set());
    for (const entry of tree) {
      const path = childPath(repository.folder, entry.path);
      if (entry.kind === 'submodule') this.submodules.set(path, entry.id);
      else this.entries.set(path, entry);
      this.enlist(path);
    }
  }

  /** With each checked-out submodule at the commit that its parent records. Outer ones first. */
  static async openAll(commits: readonly Commit[], today: Workspace): Promise<CommitTree[]> {
    const pending = new Map(commits.map((commit) => [commit.repository.folder, commit]));
    const opened: CommitTree[] = [];
    for (const { repository, id } of pending.values()) {
      const entries = await repository.treeOf(id);
      const tree = new CommitTree(repository, entries);
      await tree.readAhead(entries.filter(({ kind, path }) => kind === 'link' || READ_AHEAD.test(path)));
      opened.push(tree);
      for (const [folder, recorded] of tree.submodules) {
        if (pending.has(folder) || !today.kindOf(childPath(folder, '.git'))) continue;
        const submodule = new Repository(folder);
        if (await submodule.commitOf(recorded)) pending.set(folder, { repository: submodule, id: recorded });
      }
    }
    return opened.sort((a, b) => a.repository.folder.length - b.repository.folder.length);
  }

  nodeAt(path: string, workingPath: string): TreeNode | undefined {
    const entry = this.entries.get(path);
    const origin = 'commit';
    if (!entry) return this.folders.has(path) ? { kind: 'folder', origin, workingPath } : undefined;
    return entry.kind === 'link'
      ? { kind: 'link', origin, workingPath, target: this.contentOf(entry).toString() }
      : { kind: 'file', origin, workingPath, stored: { commit: this, entry } };
  }

  namesIn(folder: string): Iterable<string> {
    return this.folders.get(folder) ?? [];
  }

  isInSubmodule(path: string): boolean {
    return this.submodules.size > 0 && isInAny(this.submodules, path);
  }

  async readAhead(entries: readonly TreeEntry[]): Promise<void> {
    const ids = entries.map(({ id }) => id).filter((id) => !this.contents.has(id));
    if (ids.length === 0) return;
    for (const [id, content] of await this.repository.contentsOf(ids)) this.contents.set(id, content);
  }

  contentOf({ id }: TreeEntry): Buffer {
    const content = this.contents.get(id) ?? this.repository.contentOf(id);
    this.contents.set(id, content);
    return content;
  }

  private enlist(path: string): void {
    const parent = parentOf(path);
    const siblings = this.folders.get(parent);
    this.folders.set(parent, (siblings ?? new Set<string>()).add(nameOf(path)));
    if (!siblings) this.enlist(parent);
  }
}
