import fs from 'node:fs';
import { disk } from '../../../base/disk';
import { childPath, isInside, nameOf, parentOf, selfAndParents } from '../../../base/paths';
import type { TreeNode } from '../../../project/git/file-tree';
import type { TreeWorkspace } from '../../../project/git/tree-workspace';

// Budgets count files, and a large file as several.
const BYTES_PER_FILE = 2 ** 16;
const BUDGETS = { named: 20_000, installed: 2000, other: 1000 };
const MAX_NAMED_FOLDER = 5000;

const CODE = /\.(py|[cm]?[jt]sx?|sh|bash|rb|pl|env|ini|cfg|toml)$/;
const WORD = /[\p{L}\p{N}_]+/gu;
const PACKAGES = /\/(site-packages|node_modules(\/@[^/]+)?)$/;

/**
 * Chooses what some skills' scripts get of a repository: their own folders, installed packages, whatever their
 * code names, and as much of the rest as is cheap. A named folder that is too large is searched the same way.
 */
export class CopyPlan {
  readonly nodes = new Map<string, TreeNode>();
  /** Folders of installed packages, such as `node_modules`. */
  readonly installed: string[] = [];
  /** Packages that are linked to, as there are too many to copy. */
  readonly linked = new Map<string, string>();
  /** Entries of the opened folders that have not been taken. */
  readonly leftOut = new Set<string>();
  private readonly opened = new Set<string>();
  private readonly words = new Set<string>();
  private readonly budgets = { ...BUDGETS };
  private unread: string[] = [];

  private constructor(
    private readonly workspace: TreeWorkspace,
    private readonly skillFolders: readonly string[],
  ) {}

  /** `inputs` are the texts that cases give to the scripts. */
  static async of(
    workspace: TreeWorkspace,
    folders: readonly string[],
    inputs: readonly string[],
  ): Promise<CopyPlan> {
    const skillFolders = folders.map((folder) => workspace.realPath(folder));
    const plan = new CopyPlan(workspace, skillFolders);
    for (const folder of skillFolders) plan.open(folder);
    for (const folder of folders) plan.takeLinksTo(folder);
    for (const input of inputs) plan.learn(input);
    const own = [...plan.leftOut].filter((path) => skillFolders.includes(parentOf(path)));
    for (const path of own) plan.takeNamed(path);
    await plan.followNames();
    return plan;
  }

  /** Fills the budget with the smallest of what is left, as a script may use files that it does not name. */
  withSmallRest(): this {
    const { workspace, budgets } = this;
    const breadth = new Map(
      [...this.leftOut].map((path) => [path, this.isFolder(path) ? workspace.list(path).length : 0]),
    );
    for (const [path] of [...breadth].sort((a, b) => a[1] - b[1])) {
      const cost = this.costOf(path, budgets.other);
      if (cost > budgets.other) continue;
      budgets.other -= cost;
      this.take(path);
    }
    return this;
  }

  isOwn(path: string): boolean {
    return this.skillFolders.some((folder) => isInside(folder, path));
  }

  /** Whether the skills' code names the file, or a folder that leads away from the skills to it. */
  isNamed(path: string): boolean {
    const way = [...selfAndParents(path)].filter(
      (one) => !this.skillFolders.some((folder) => isInside(one, folder)),
    );
    // Far from the skill, a file's own name, such as `main` or `index`, says too little.
    return way.slice(way.length > 1 ? 1 : 0).some((one) => this.hasWordFor(one));
  }

  private async followNames(): Promise<void> {
    let known: number;
    do {
      known = this.nodes.size;
      const code = this.unread;
      this.unread = [];
      await this.workspace.readAhead(code);
      for (const path of code) this.learn(this.workspace.read(path)?.text ?? '');
      for (const path of this.leftOut)
        if (this.isInstalled(path) || this.hasWordFor(path)) this.takeNamed(path);
    } while (this.nodes.size > known);
  }

  private learn(text: string): void {
    for (const word of text.match(WORD) ?? []) this.words.add(word);
  }

  private hasWordFor(path: string): boolean {
    const stem = nameOf(path).replace(/(?<=.)\..*/, '');
    return stem.match(WORD)?.every((word) => this.words.has(word)) ?? false;
  }

  private open(folder: string): void {
    const node = this.workspace.nodeAt(folder);
    if (this.nodes.has(folder) || node?.kind !== 'folder') return;
    this.open(parentOf(folder));
    this.keep(folder, node);
    this.opened.add(folder);
    for (const path of this.childrenOf(folder)) if (!this.nodes.has(path)) this.leftOut.add(path);
  }

  /** A skill may be reached through links, and starts in the folder that it was found by. */
  private takeLinksTo(folder: string): void {
    const { workspace } = this;
    for (const path of [...selfAndParents(folder)].filter((one) => workspace.holds(parentOf(one)))) {
      const parent = workspace.realPath(parentOf(path));
      const step = childPath(parent, nameOf(path));
      this.open(parent);
      const node = workspace.holds(step) ? workspace.tree.nodeAt(step) : undefined;
      if (node?.kind === 'link') this.keep(step, node);
    }
  }

  private keep(path: string, node: TreeNode): void {
    this.leftOut.delete(path);
    this.nodes.set(path, node);
  }

  private takeNamed(path: string): void {
    const limit = Math.min(MAX_NAMED_FOLDER, this.budgets.named);
    const cost = this.costOf(path, limit);
    if (cost <= limit || (cost < Infinity && !this.isFolder(path) && limit > 0)) {
      this.budgets.named -= Math.min(cost, limit);
      this.take(path);
    } else if (cost < Infinity) this.open(path);
  }

  private take(path: string, packages?: 'copied' | 'linked'): void {
    const node = this.workspace.tree.nodeAt(path);
    if (!node || this.nodes.has(path) || nameOf(path) === '.git') return;
    if (packages === 'linked' && node.origin !== 'commit' && node.kind === 'folder' && isPackage(path)) {
      // Tools write to their cache, which must not be the working tree's.
      if (nameOf(path) !== '.cache') this.linked.set(path, node.workingPath);
      return;
    }
    this.keep(path, node);
    if (node.kind === 'link') this.expect(this.workspace.realPath(path));
    else if (node.kind === 'folder') {
      const within = packages ?? (this.isInstalled(path) ? this.install(path) : undefined);
      for (const child of this.childrenOf(path)) this.take(child, within);
    } else if (!packages && CODE.test(path)) this.unread.push(path);
  }

  /** A symbolic link counts as naming its target. */
  private expect(target: string): void {
    const isTaken = (path: string): boolean => this.nodes.has(path) && !this.opened.has(path);
    if ([...selfAndParents(target)].some(isTaken) || !this.workspace.holds(target)) return;
    const installed = [...selfAndParents(target)].findLast((path) => this.isInstalled(path));
    this.open(parentOf(installed ?? target));
    this.learn(nameOf(installed ?? target));
  }

  private install(folder: string): 'copied' | 'linked' {
    this.installed.push(folder);
    const cost = this.costOf(folder, this.budgets.installed, true);
    if (cost > this.budgets.installed) return 'linked';
    this.budgets.installed -= cost;
    return 'copied';
  }

  /** Stops counting once past the limit. Installed packages have a budget of their own. */
  private costOf(path: string, limit: number, withPackages = false): number {
    if (nameOf(path) === '.git') return Infinity;
    const node = this.workspace.tree.nodeAt(path);
    if (node?.kind === 'file' && limit > 0) return 1 + Math.floor(sizeOf(node) / BYTES_PER_FILE);
    if (node?.kind !== 'folder' || (!withPackages && this.isInstalled(path))) return 1;
    let cost = 1;
    for (const child of this.childrenOf(path)) {
      if (cost > limit) break;
      if (nameOf(child) !== '.git') cost += this.costOf(child, limit - cost, withPackages);
    }
    return cost;
  }

  /** Python could load today's bytecode in place of the old module. */
  private childrenOf(folder: string): string[] {
    const entries = this.workspace.list(folder).filter(({ name }) => name !== '__pycache__');
    return entries.map(({ name }) => childPath(folder, name));
  }

  private isFolder(path: string): boolean {
    return this.workspace.tree.nodeAt(path)?.kind === 'folder';
  }

  private isInstalled(path: string): boolean {
    const { workspace } = this;
    return (
      ['node_modules', '.venv'].includes(nameOf(path)) ||
      (this.isFolder(path) && workspace.tree.nodeAt(childPath(path, 'pyvenv.cfg')) !== undefined)
    );
  }
}

/** Today's size stands in for the old one. */
function sizeOf({ workingPath }: TreeNode): number {
  return disk.kindOf(workingPath) ? fs.statSync(workingPath).size : 0;
}

function isPackage(path: string): boolean {
  return PACKAGES.test(parentOf(path)) && !/^(@|\.bin$)/.test(nameOf(path));
}
