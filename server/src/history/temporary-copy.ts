import fs from 'node:fs/promises';
import os from 'node:os';
import nodePath from 'node:path';
import { TEST_FOLDER } from '../testing/files/places';
import { disk } from '../workspace/disk';
import {
  childPath,
  isInside,
  joinPath,
  nameOf,
  parentOf,
  selfAndParents,
  toCorePath,
} from '../workspace/paths';
import type { Commit } from './baseline';

const FILES_PER_BATCH = 500;
// Never committed, but scripts cannot run without them.
const INSTALLED = ['.venv', 'node_modules'];

/** A skill's folder today, and where the commit has it. */
interface SkillFolders {
  readonly today: string;
  readonly committed: string;
}

interface Link {
  readonly path: string;
  readonly target: string;
}

/** The commits' files on disk, with today's tests, for scripts, which cannot run from git's store. */
export class TemporaryCopy {
  private constructor(
    private readonly folder: string,
    private readonly commits: readonly Commit[],
  ) {}

  /** The copy is gone once `use` has ended. */
  static async with<Result>(
    commits: readonly Commit[],
    skills: readonly SkillFolders[],
    use: (copy: TemporaryCopy) => Promise<Result>,
  ): Promise<Result> {
    const folder = await fs.mkdtemp(nodePath.join(os.tmpdir(), 'skilldesk-'));
    try {
      const copy = new TemporaryCopy(toCorePath(await fs.realpath(folder)), commits);
      await copy.fill(skills);
      return await use(copy);
    } finally {
      await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** Whole paths are mirrored, as hosts go by the names of the folders above a skill. */
  placeOf(path: string): string {
    return this.holds(path) ? joinPath(this.folder, path.replace(/^(\w):/, '$1')) : path;
  }

  private holds(path: string): boolean {
    return this.commits.some(({ repository }) => isInside(repository.folder, path));
  }

  private async fill(skills: readonly SkillFolders[]): Promise<void> {
    const links: Link[] = [];
    for (const commit of this.commits) links.push(...(await this.writeFiles(commit)));
    for (const skill of skills.filter(({ committed }) => this.holds(committed))) {
      await this.copyTests(skill);
      links.push(...this.linksToInstalled(skill));
    }
    // Links come last, so that nothing is ever written through one.
    for (const { path } of links) await fs.mkdir(parentOf(path), { recursive: true });
    for (const { path, target } of links) {
      // The place may be taken, and Windows may refuse; a script that misses the link will say so.
      await fs.symlink(target, path, 'junction').catch(() => {});
    }
  }

  private async writeFiles({ repository, id }: Commit): Promise<Link[]> {
    const tree = await repository.treeOf(id);
    const links: Link[] = [];
    for (let start = 0; start < tree.length; start += FILES_PER_BATCH) {
      const batch = tree.slice(start, start + FILES_PER_BATCH);
      const stored = batch.filter(({ kind }) => kind !== 'submodule');
      const contents = await repository.contentsOf(stored.map((entry) => entry.id));
      for (const entry of batch) {
        const original = joinPath(repository.folder, entry.path.replaceAll(nodePath.sep, '/'));
        if (!isInside(repository.folder, original)) continue;
        const [path, content = ''] = [this.placeOf(original), contents.get(entry.id)];
        await fs.mkdir(parentOf(path), { recursive: true });
        if (entry.kind === 'link') {
          const target = toCorePath(nodePath.resolve(parentOf(original), content.toString()));
          links.push({ path, target: this.placeOf(target) });
        } else if (entry.kind === 'submodule') await copyFolder(original, path);
        else await fs.writeFile(path, content, { mode: entry.kind === 'program' ? 0o755 : 0o644 });
      }
    }
    return links;
  }

  private async copyTests({ today, committed }: SkillFolders): Promise<void> {
    for (const { name } of disk.list(today).filter((entry) => TEST_FOLDER.test(entry.name)))
      await copyFolder(childPath(today, name), childPath(this.placeOf(committed), name));
  }

  private linksToInstalled({ today, committed }: SkillFolders): Link[] {
    const above = [...selfAndParents(parentOf(committed))].map((folder) => ({
      today: folder,
      committed: folder,
    }));
    return [{ today, committed }, ...above].flatMap((folders) =>
      INSTALLED.map((name) => childPath(folders.today, name))
        .filter((target) => this.holds(target) && disk.kindOf(target) === 'folder')
        .map((target) => ({ path: childPath(this.placeOf(folders.committed), nameOf(target)), target })),
    );
  }
}

/** Plain files only, so that the copy holds no link before its time. */
async function copyFolder(from: string, to: string): Promise<void> {
  for (const { name, kind, isLink } of disk.list(from)) {
    const [source, destination] = [childPath(from, name), childPath(to, name)];
    if (name === '.git' || (isLink && kind === 'folder')) continue;
    await fs.mkdir(to, { recursive: true });
    await (kind === 'folder' ? copyFolder(source, destination) : fs.copyFile(source, destination));
  }
}
