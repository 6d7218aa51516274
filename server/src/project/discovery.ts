import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../hosts/folders';
import { manifestAt } from '../skill/plugins/formats';
import { isDefinition, readLooseSkill, readSkill } from '../skill/read';
import type { Skill } from '../skill/skill';
import { childPath, isInside, nameOf, parentOf, selfAndParents } from '../base/paths';
import type { FolderEntry, Workspace } from '../base/workspace';
import type { Config } from './config';
import { folderGap, gapsIn, type Gap } from './gaps';
import type { Root } from './roots';
import { Scope } from './scope';

const MAX_FOLDER_DEPTH = 40;
const MAX_LINKS_IN_A_PATH = 3;

/** A skill, and how it was reached. */
export interface FoundSkill {
  readonly skill: Skill;
  readonly root: Root;
  readonly config: Config;
  readonly realFolder: string;
  /** How many links were followed below the root. */
  readonly links: number;
}

/** What one folder holds. */
export interface ScannedFolder {
  readonly folder: string;
  readonly foundSkills: readonly FoundSkill[];
  readonly gaps: readonly Gap[];
  /** The entries that are symbolic links, followed or not. */
  readonly linkPaths?: readonly string[];
  /** Of plugins and marketplaces. */
  readonly manifestPaths?: readonly string[];
  readonly config: Config;
}

interface Place {
  readonly folder: string;
  readonly realFolder: string;
  readonly scope: Scope;
  readonly depth: number;
  readonly links: number;
  /** Says which limit keeps the search out of this folder. */
  readonly refusal?: string;
}

/** Searches one root, whole or in part; a part gives just what the whole search would find there. */
export class Discovery {
  constructor(
    private readonly workspace: Workspace,
    private readonly root: Root,
  ) {}

  /** Yields nothing for a folder that the whole search would not reach. */
  *search(folder: string, isDeep: boolean): Generator<ScannedFolder> {
    const start = this.reach(folder);
    const pending: Place[] = [];
    for (let place = start; place; place = pending.pop()) {
      const entries = place.refusal ? [] : this.workspace.list(place.folder);
      const has = (name: string): boolean => entries.some((entry) => entry.name === name);
      const scope = place.scope.enter(this.workspace, this.root.boundary, place.folder, has);
      yield this.visit(place, scope, entries);
      if (!isDeep) return;
      for (const entry of entries.toReversed()) {
        const child = entry.kind === 'folder' && this.descend(place, scope, entry.name, entry.isLink);
        if (child) pending.push(child);
      }
    }
  }

  reaches(folder: string): boolean {
    return this.reach(folder) !== undefined;
  }

  /** How many of the folders directly inside it the search comes to. */
  countReachedIn(folder: string): number {
    const place = this.reach(folder);
    if (!place) return 0;
    const entries = this.workspace.list(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const scope = place.scope.enter(this.workspace, this.root.boundary, folder, has);
    return entries.filter(
      ({ kind, name }) => kind === 'folder' && !scope.leavesOutFolder(childPath(folder, name), name),
    ).length;
  }

  private reach(folder: string): Place | undefined {
    const { workspace, root } = this;
    if (!isInside(root.path, folder) || workspace.kindOf(folder) !== 'folder') return undefined;
    const enter = (scope: Scope, path: string): Scope =>
      scope.enter(
        workspace,
        root.boundary,
        path,
        (name) => workspace.kindOf(childPath(path, name)) !== undefined,
      );
    const way = [...selfAndParents(folder)].filter((path) => isInside(root.boundary, path)).reverse();
    const above = way.filter((path) => !isInside(root.path, path));
    const scope = above.reduce(enter, root.includesIgnored ? Scope.outermostWithIgnored : Scope.outermost);
    const realFolder = workspace.realPath(root.path);
    let place: Place | undefined = { folder: root.path, realFolder, scope, depth: 0, links: 0 };
    for (const path of way.slice(above.length + 1)) {
      if (!place) break;
      const isLink = workspace.realPath(path) !== childPath(place.realFolder, nameOf(path));
      place = this.descend(place, enter(place.scope, place.folder), nameOf(path), isLink);
    }
    return place;
  }

  private descend(parent: Place, scope: Scope, name: string, isLink: boolean): Place | undefined {
    const folder = childPath(parent.folder, name);
    const depth = parent.depth + 1;
    if (parent.refusal || (this.root.isShallow && depth > 1) || scope.leavesOutFolder(folder, name))
      return undefined;
    const links = parent.links + Number(isLink);
    const realFolder = isLink ? this.workspace.realPath(folder) : childPath(parent.realFolder, name);
    if (isLink) {
      const realRoot = this.workspace.realPath(this.root.path);
      const loops = isInside(realFolder, parent.realFolder) || isInside(realFolder, realRoot);
      // What lies below the root is found without the link.
      const isDetour = links > MAX_LINKS_IN_A_PATH && isInside(realRoot, realFolder);
      if (loops || isDetour || !this.leadsToSkills(folder)) return undefined;
    }
    return { folder, realFolder, scope, depth, links, refusal: limitPassed(depth, links) };
  }

  /** Hosts follow links to skills. Any other link could lead across the whole disk. */
  private leadsToSkills(link: string): boolean {
    const isHostFolder = (path: string): boolean => hostFolderOf(path)?.path === path;
    return (
      nameOf(link) === 'skills' ||
      [link, parentOf(link), childPath(link, 'skills')].some(isHostFolder) ||
      (this.workspace.isClosed?.(link) ?? false) ||
      readSkill(this.workspace, link, this.root.boundary) !== undefined
    );
  }

  private visit(
    { folder, realFolder, links, refusal }: Place,
    scope: Scope,
    entries: readonly FolderEntry[],
  ): ScannedFolder {
    const { workspace, root } = this;
    const own = readSkill(workspace, folder, root.boundary, entries);
    const holdsMarkdown = /\/skills?$/.test(folder) && hostFolderOf(folder)?.path === folder;
    // Reading every JSON file of a project would be slow.
    const holdsJson =
      (!own || isDefinition(own)) && (folder === root.path || /\/skills?(\/[^/]+)?$/.test(folder));
    const loose = (holdsMarkdown || holdsJson ? entries : [])
      .filter(
        ({ kind, name }) =>
          kind === 'file' && (name.endsWith('.json') ? holdsJson : holdsMarkdown && /\.md$/i.test(name)),
      )
      .map(({ name }) => childPath(folder, name))
      .filter((path) => path !== own?.file);
    const skills = [own, ...loose.map((path) => readLooseSkill(workspace, path, root.boundary))];
    const { config } = scope;
    const foundSkills = skills.flatMap((skill) =>
      skill && !scope.leavesOut(skill.file) ? [{ skill, root, config, realFolder, links }] : [],
    );
    const gaps = refusal
      ? [folderGap(folder, refusal)]
      : gapsIn(workspace, root.boundary, folder, entries, own).filter(
          ({ source: { path } }) => path === folder || !scope.leavesOutFolder(path, nameOf(path)),
        );
    const linkPaths = entries.filter(({ isLink }) => isLink).map(({ name }) => childPath(folder, name));
    const manifestPaths = entries
      .filter(({ kind, name }) => kind === 'file' && name.endsWith('.json'))
      .map(({ name }) => childPath(folder, name))
      .filter((path) => manifestAt(path) && !scope.leavesOut(path));
    return { folder, config, foundSkills, gaps, manifestPaths, linkPaths };
  }
}

function limitPassed(depth: number, links: number): string | undefined {
  if (depth > MAX_FOLDER_DEPTH)
    return l10n.t(
      'This folder is more than {0} levels deep, so it was not searched. Move it up, or add it to "exclude" in skilldesk.yaml.',
      MAX_FOLDER_DEPTH,
    );
  return links > MAX_LINKS_IN_A_PATH
    ? l10n.t(
        'The path to this folder goes through more than {0} links, so it was not searched. Link to it directly.',
        MAX_LINKS_IN_A_PATH,
      )
    : undefined;
}
