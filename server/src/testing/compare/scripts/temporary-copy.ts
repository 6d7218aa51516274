import { isUtf8 } from 'node:buffer';
import fs from 'node:fs/promises';
import nodePath from 'node:path';
import { disk } from '../../../base/disk';
import { groupBy } from '../../../base/group-by';
import { childPath, isInside, joinPath, relativePath, toCorePath } from '../../../base/paths';
import { MAX_FILE_BYTES } from '../../../base/source';
import { inTemporaryFolder } from '../../../base/temporary';
import type { Workspace } from '../../../base/workspace';
import type { CommitTree, StoredFile } from '../../../project/git/commit-tree';
import type { TreeWorkspace } from '../../../project/git/tree-workspace';
import type { CopyPlan } from './copy-plan';

const LFS_POINTER = 'version https://git-lfs.';

interface CommittedFile extends StoredFile {
  readonly path: string;
  readonly workingPath: string;
}

/** Part of one version on disk, for scripts, which cannot run from git's store. */
export class TemporaryCopy {
  /** Committed files that are not as they are today. */
  readonly changed: string[] = [];
  /** Files that could not be read or restored. */
  readonly missing: string[] = [];
  private readonly topPattern: RegExp;
  private readonly topsBySpelling: ReadonlyMap<string, string>;

  private constructor(
    private readonly folder: string,
    private readonly files: TreeWorkspace,
  ) {
    const spellings = files.tree.tops.flatMap((top) =>
      [top, disk.realPath(top)].flatMap((path) => [
        [path, top] as const,
        [nodePath.normalize(path), top] as const,
      ]),
    );
    this.topsBySpelling = new Map(spellings);
    const escaped = spellings.map(([path]) => path.replace(/[^\w/]/g, '\\$&'));
    this.topPattern = new RegExp(`(?<![\\w.~-])(${escaped.join('|')})(?![\\w.-])`, 'g');
  }

  /** The copy is gone once `use` has ended. */
  static with<Result>(
    files: TreeWorkspace,
    plan: CopyPlan,
    use: (copy: TemporaryCopy) => Promise<Result>,
  ): Promise<Result> {
    return inTemporaryFolder('skilldesk-', async (folder) => {
      const copy = new TemporaryCopy(toCorePath(await fs.realpath(folder)), files);
      await copy.fill(plan);
      return use(copy);
    });
  }

  /** Whole paths are mirrored, as hosts go by the names of the folders above a skill. */
  placeOf(path: string): string {
    return this.files.holds(path) ? joinPath(this.folder, path.replace(/^(\w):/, '$1')) : path;
  }

  /** Absolute paths into the working tree would read today's files, and write to them. */
  redirect(text: string): string {
    return text.replace(this.topPattern, (top) => this.placeOf(this.topsBySpelling.get(top) ?? top));
  }

  /** Undoes `redirect`, so that what a script said names the user's own files. */
  restore(text: string): string {
    return this.files.tree.tops.reduce((said, top) => said.replaceAll(this.placeOf(top), () => top), text);
  }

  /** The whole version at the copy's paths, as skills that were not copied still compete for a request. */
  get workspace(): Workspace {
    const { files } = this;
    return {
      read: (path) => {
        const source = files.read(this.restore(path));
        return source && { ...source, path };
      },
      list: (folder) => files.list(this.restore(folder)),
      kindOf: (path) => files.kindOf(this.restore(path)),
      realPath: (path) => this.placeOf(files.realPath(this.restore(path))),
    };
  }

  private async fill({ nodes, linked }: CopyPlan): Promise<void> {
    const links = new Map(linked);
    const committed: CommittedFile[] = [];
    for (const [path, { kind, stored, workingPath }] of nodes) {
      if (!isInside(this.folder, this.placeOf(joinPath(path)))) continue;
      if (kind === 'folder') await fs.mkdir(this.placeOf(path), { recursive: true });
      else if (kind === 'link') links.set(path, this.placeOf(this.files.realPath(path)));
      else if (stored) committed.push({ path, workingPath, ...stored });
      else await this.copy(workingPath, path);
    }
    for (const [commit, files] of groupBy(committed, (file) => file.commit))
      await this.checkOut(commit, files);
    // Links come last, so that nothing is ever written through one.
    for (const [path, target] of links) {
      if (target === this.placeOf(path)) continue;
      await fs.symlink(target, this.placeOf(path), 'junction').catch(() => this.missing.push(path));
    }
  }

  /** An unchanged file is copied, so that it keeps today's line ends and whatever a filter made of it. */
  private async checkOut({ repository }: CommitTree, files: readonly CommittedFile[]): Promise<void> {
    const present = files
      .map(({ workingPath }) => workingPath)
      .filter((path) => disk.kindOf(path) === 'file');
    const idsToday = await repository.idsOf(present.map((path) => relativePath(repository.folder, path)));
    const changed: CommittedFile[] = [];
    for (const file of files) {
      const { path, workingPath, entry } = file;
      if (idsToday.get(relativePath(repository.folder, workingPath)) !== entry.id) changed.push(file);
      else await this.copy(workingPath, path, entry.kind === 'program');
    }
    if (changed.length === 0) return;
    const scratch = await fs.mkdtemp(childPath(this.folder, 'checkout-'));
    const entries = changed.map(({ entry }) => entry);
    await repository.checkOut(entries, scratch);
    for (const { path, entry } of changed) {
      const restored = joinPath(toCorePath(scratch), 'files', entry.path);
      this.changed.push(path);
      if (disk.read(restored)?.text.startsWith(LFS_POINTER)) this.missing.push(path);
      await this.copy(restored, path);
    }
  }

  private async copy(source: string, path: string, isProgram = false): Promise<void> {
    const place = this.placeOf(path);
    try {
      const { size, mode } = await fs.stat(source);
      const bytes = size <= MAX_FILE_BYTES ? await fs.readFile(source) : undefined;
      if (!bytes) await fs.copyFile(source, place, fs.constants.COPYFILE_FICLONE);
      else await fs.writeFile(place, isUtf8(bytes) ? this.redirect(bytes.toString()) : bytes, { mode });
      if (isProgram) await fs.chmod(place, mode | 0o100);
    } catch {
      this.missing.push(path);
    }
  }
}
