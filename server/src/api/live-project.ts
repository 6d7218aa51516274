import * as l10n from '@vscode/l10n';
import { compressText } from '../base/compress';
import { disk } from '../base/disk';
import { changeDetector } from '../project/derived';
import { UserError } from '../base/faults';
import { OverlayWorkspace } from '../base/overlay';
import { isInside, joinPath, nameOf, parentOf } from '../base/paths';
import type { SourceFile } from '../base/source';
import { timeSlices } from '../base/time-slice';
import { PROJECT_SKILL_FOLDERS } from '../hosts/folders';
import { ignoredRoots } from '../project/ignored-roots';
import { Registry } from '../project/registry';
import { projectRoot, siblingsRoot, userRoots, type Root } from '../project/roots';
import { Checker } from '../rules/checker';
import { SKILL_FILE } from '../skill/read';
import type { Skill } from '../skill/skill';
import type { Project } from './project';

const SLICE_MS = 15;
const VERY_MANY_SKILLS = 2000;

interface ProjectListener {
  /** `typedIn` is the open file whose text changed, if that was the cause. */
  onChange(typedIn?: string): void;
  onError(error: unknown): void;
}

/** A project that its owner keeps current, by telling it of unsaved text and of changes on disk. */
export class LiveProject implements Project {
  private readonly overlay = new OverlayWorkspace(disk);
  readonly registry = new Registry(this.overlay, []);
  readonly checker = new Checker(this.registry);
  readonly openFiles = new Set<string>();
  paths: readonly string[] = [];
  private home: string | undefined;
  private readonly openedTexts = new OverlayWorkspace(disk);
  private opened: Registry | undefined;

  constructor(private readonly listener: ProjectListener) {}

  get skills(): Skill[] {
    return this.registry.skills.filter((skill) => this.registry.rootOf(skill)?.scope === 'project');
  }

  /** With the user's own skills. */
  get skillCount(): number {
    return this.registry.skills.length;
  }

  get isVeryLarge(): boolean {
    return this.skillCount > VERY_MANY_SKILLS;
  }

  /** The skills with each open file as it was when it was opened. Read on first use, then kept current. */
  get asOpened(): Registry {
    if (this.opened?.roots !== this.registry.roots) this.opened = this.registry.over(this.openedTexts);
    return this.opened;
  }

  /** The skill that the file belongs to. */
  skillOf(path: string): Skill | undefined {
    return this.registry.ownerOf(path);
  }

  requireSkill(path: string): Skill {
    const skill = this.skillOf(path);
    if (skill) return skill;
    throw new UserError(l10n.t('This file is not part of a skill. Open a SKILL.md and try again.'));
  }

  /** Whether a skill in or below this folder would be found, also in a host's folder that git ignores. */
  isSearched(folder: string): boolean {
    const { registry } = this;
    const includesIgnored = this.paths
      .flatMap((top) => PROJECT_SKILL_FOLDERS.map((name) => joinPath(top, name)))
      .some((path) => isInside(path, folder) || isInside(folder, path));
    return registry.reaches(
      folder,
      includesIgnored ? registry.roots.map((root) => ({ ...root, includesIgnored })) : registry.roots,
    );
  }

  /** Takes effect with the next `scan`. With `home`, the user's own skills there compete too. */
  setFolders(folders: readonly string[], home?: string): void {
    [this.paths, this.home] = [folders, home];
    this.registry.roots = this.roots();
  }

  /** Reads everything again, without blocking the event loop. */
  async scan(onProgress: (found: number) => void): Promise<void> {
    const pause = timeSlices(SLICE_MS);
    let found = 0;
    for (const { foundSkills } of this.registry.scan()) {
      found += foundSkills.length;
      for (const { skill } of foundSkills) this.putAway(skill.source, found > VERY_MANY_SKILLS);
      if (await pause()) onProgress(found);
    }
    this.opened = undefined;
  }

  /** For a text that will not be read soon. In a very large project, texts would else outweigh all else in memory. */
  putAway(source: SourceFile, isVeryLarge = this.isVeryLarge): void {
    if (isVeryLarge && !this.openFiles.has(source.path)) compressText(source);
  }

  /** From now on this text stands for the file. */
  edit(path: string, text: string): void {
    const isNew = !this.openFiles.has(path);
    this.openFiles.add(path);
    this.overlay.open(path, text);
    if (isNew) {
      this.openedTexts.open(path, disk.read(path)?.text ?? text);
      this.followOpenFiles();
    }
    this.update(() => this.registry.edited(path), path);
  }

  close(path: string): void {
    if (!this.openFiles.delete(path)) return;
    this.overlay.close(path);
    this.openedTexts.close(path);
    this.followOpenFiles();
    this.update(() => this.opened?.edited(path));
    this.update(() => this.registry.edited(path));
  }

  /** Files or folders were created, changed or deleted on disk. */
  refresh(changed: readonly string[]): void {
    const paths = changed
      .filter((path) => !/\/(\.git|node_modules|__pycache__)\//.test(path))
      .filter((path) =>
        this.registry.roots.some((root) => isInside(root.boundary, path) || isInside(path, root.path)),
      );
    if (paths.length === 0) return;
    this.followRoots();
    this.update(() => this.opened?.refresh(paths));
    this.update(() => this.registry.refresh(paths));
  }

  /** An open skill is checked even where the search does not go: outside the folders, or ignored by git. */
  private roots(): Root[] {
    const folders = this.paths.map((folder) => projectRoot(this.overlay, folder));
    const own = [...folders, ...folders.flatMap((root) => ignoredRoots(this.overlay, root))];
    const outside = [...this.openFiles]
      .filter((path) => nameOf(path) === SKILL_FILE && !this.registry.reaches(parentOf(path), own))
      .map(parentOf);
    return [
      ...own,
      ...new Map(outside.map((folder) => [parentOf(folder), siblingsRoot(this.overlay, folder)])).values(),
      ...(this.home ? userRoots(this.overlay, this.home) : []),
    ];
  }

  private followOpenFiles(): void {
    this.update(() => this.registry.prefer([...this.openFiles]));
    this.followRoots();
  }

  private followRoots(): void {
    const [before, after] = [this.registry.roots, this.roots()];
    const missingFrom = (others: readonly Root[]) => (root: Root) =>
      !others.some((other) => other.path === root.path && other.includesIgnored === root.includesIgnored);
    const moved = [...before.filter(missingFrom(after)), ...after.filter(missingFrom(before))];
    if (moved.length === 0) return;
    this.registry.roots = after;
    this.update(() => this.registry.refresh(moved.map((root) => root.path)));
  }

  private update(change: () => void, typedIn?: string): void {
    const skillsChanged = changeDetector(this.registry, 'skills');
    try {
      change();
    } catch (error) {
      this.listener.onError(error);
    }
    if (skillsChanged()) this.listener.onChange(typedIn);
  }
}
