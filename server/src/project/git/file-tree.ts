import fs from 'node:fs';
import nodePath from 'node:path';
import { derived } from '../../base/derived';
import { nameOf, parentOf, toCorePath } from '../../base/paths';
import type { EntryKind, Workspace } from '../../base/workspace';
import type { StoredFile } from './commit-tree';

export interface TreeNode {
  readonly kind: EntryKind | 'link';
  /** Why a file comes from the working tree: `setup` on purpose, as tests do; `unversioned` as git lacks it. */
  readonly origin: 'commit' | 'setup' | 'unversioned';
  /** Where it is today, or would be. */
  readonly workingPath: string;
  /** A link's target, as written. */
  readonly target?: string;
  readonly stored?: StoredFile;
}

/** One version of a project's files. It follows no links; `TreeWorkspace` does. */
export interface FileTree {
  /** The repositories' folders. Whatever is outside them has only today's version. */
  readonly tops: readonly string[];
  nodeAt(path: string): TreeNode | undefined;
  /** May include names that have no node. */
  namesIn(folder: string): Iterable<string>;
}

/** Today's files. Each folder is listed once. */
export class WorkingTree implements FileTree {
  private readonly listingOf = derived(
    (folder: string) => new Map(this.workspace.list(folder).map((entry) => [entry.name, entry])),
  );

  constructor(
    readonly workspace: Workspace,
    readonly tops: readonly string[],
  ) {}

  nodeAt(path: string): TreeNode | undefined {
    const entry = this.listingOf(parentOf(path)).get(nameOf(path));
    if (!entry) return undefined;
    const place = { origin: 'unversioned', workingPath: path } as const;
    return entry.isLink
      ? { ...place, kind: 'link', target: fs.readlinkSync(path) }
      : { ...place, kind: entry.kind };
  }

  namesIn(folder: string): Iterable<string> {
    return this.listingOf(folder).keys();
  }
}

export function resolveFrom(folder: string, written: string): string {
  return toCorePath(nodePath.resolve(folder, written));
}
