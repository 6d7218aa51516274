import { SCOPE_FILES } from '../scope';
import { derived } from '../../base/derived';
import { isInAny, isInside, nameOf, parentOf, selfAndParents } from '../../base/paths';
import type { CommitTree } from './commit-tree';
import type { FileTree, TreeNode, WorkingTree } from './file-tree';

/** What an old version takes from today, so that only the skills differ between two runs. Today's paths. */
export interface Borrowed {
  /** Taken as they are today, whatever the commit has: tests, and their inputs. */
  readonly setup: readonly string[];
  /** Taken where the commit has nothing: what git ignores. */
  readonly unversioned: readonly string[];
  /** Left out unless they exist today: what a sparse checkout omits. */
  readonly omitted: ReadonlySet<string>;
  /** From a moved skill's old folder to today's. */
  readonly moves: ReadonlyMap<string, string>;
}

/** The files of some commits. A submodule that could not be opened is today's. */
export class PastTree implements FileTree {
  private readonly setup: PathSet;
  private readonly unversioned: PathSet;

  constructor(
    private readonly commits: readonly CommitTree[],
    private readonly working: WorkingTree,
    private readonly borrowed?: Borrowed,
  ) {
    this.setup = new PathSet(borrowed?.setup);
    this.unversioned = new PathSet(borrowed?.unversioned);
  }

  get tops(): readonly string[] {
    return this.working.tops;
  }

  nodeAt(path: string): TreeNode | undefined {
    const { borrowed, working, setup, unversioned } = this;
    const workingPath = this.workingPathOf(path);
    if (borrowed && (SCOPE_FILES.includes(nameOf(path)) || setup.covers(workingPath))) {
      const node = working.nodeAt(workingPath);
      return node && { ...node, origin: 'setup' };
    }
    if (borrowed?.omitted.has(workingPath) && !working.nodeAt(workingPath)) return undefined;
    const commit = this.commitHolding(path);
    const committed = commit?.nodeAt(path, workingPath);
    if (committed) return committed;
    const isBorrowed =
      commit?.isInSubmodule(path) ||
      unversioned.covers(workingPath) ||
      [setup, unversioned].some((paths) => paths.isAbove(workingPath));
    return isBorrowed ? working.nodeAt(workingPath) : undefined;
  }

  namesIn(folder: string): Iterable<string> {
    const commit = this.commitHolding(folder);
    const mayBorrow = this.borrowed ?? commit?.isInSubmodule(folder);
    const todays = mayBorrow ? this.working.namesIn(this.workingPathOf(folder)) : [];
    return new Set([...(commit?.namesIn(folder) ?? []), ...todays]);
  }

  private commitHolding(path: string): CommitTree | undefined {
    return this.commits.findLast(({ repository }) => isInside(repository.folder, path));
  }

  private workingPathOf(path: string): string {
    const moves = this.borrowed?.moves;
    for (const folder of moves?.size ? selfAndParents(path) : []) {
      const moved = moves?.get(folder);
      if (moved !== undefined) return moved + path.slice(folder.length);
    }
    return path;
  }
}

/** Files, and folders with all that is in them. */
class PathSet {
  private readonly members: ReadonlySet<string>;
  private readonly ancestors = new Set<string>();
  private readonly coversFolder = derived((folder: string) => isInAny(this.members, folder));

  constructor(paths: readonly string[] = []) {
    this.members = new Set(paths);
    for (const path of paths) for (const folder of selfAndParents(parentOf(path))) this.ancestors.add(folder);
  }

  covers(path: string): boolean {
    return this.members.has(path) || this.coversFolder(parentOf(path));
  }

  isAbove(path: string): boolean {
    return this.ancestors.has(path);
  }
}
