import { readWithin } from '../base/confined';
import { childPath, isInside, parentOf } from '../base/paths';
import type { SourceFile } from '../base/source';
import type { FolderEntry } from '../base/workspace';
import { hasBinaryName, isText } from '../skill/contents/kinds';
import { SKILL_FILE } from '../skill/read';
import type { Skill } from '../skill/skill';
import { derivedFrom, derivedFromFile } from './derived';
import type { Registry } from './registry';
import { Scope } from './scope';

/** What lies in and below a skill's folder, as paths. */
export interface SkillFiles {
  readonly files: readonly string[];
  /** The `SKILL.md` of each folder that is a skill of its own. Its files are not among `files`. */
  readonly nested: readonly string[];
  /** Links, which are not followed. */
  readonly links: readonly string[];
  /** Files and folders that git ignores or `exclude` names. */
  readonly leftOut: readonly string[];
}

const NO_FILES: SkillFiles = { files: [], nested: [], links: [], leftOut: [] };

export function filesOf(registry: Registry, { isLoose, boundary, folder }: Skill): SkillFiles {
  return isLoose ? NO_FILES : filesBelow(registry, boundary, folder);
}

/** The skill's text files, its own file first. A file is read again only when it has changed. */
export const textFilesOf = derivedFrom('texts', (registry, skill: Skill): readonly SourceFile[] => {
  const others = filesOf(registry, skill).files.filter((path) => path !== skill.file && !hasBinaryName(path));
  return [skill.source, ...others.flatMap((path) => textFileAt(registry, path) ?? [])];
});

/** For a path that is known to be no link. */
export const textFileAt = derivedFromFile((registry, path) => {
  const source = registry.workspace.read(path);
  return source && isText(source) ? source : undefined;
});

/** For a path that a skill names, which may be a link. */
export function namedTextFile(registry: Registry, skill: Skill, path: string): SourceFile | undefined {
  if (filesOf(registry, skill).files.includes(path)) return textFileAt(registry, path);
  const source =
    isInside(skill.boundary, path) && readWithin(registry.workspace, skill.boundary, skill.folder, path);
  return source && isText(source) ? source : undefined;
}

export const filesBelow = derivedFrom('texts', (registry, boundary: string, top: string): SkillFiles => {
  const found: Record<keyof SkillFiles, string[]> = { files: [], nested: [], links: [], leftOut: [] };
  const pending = [{ folder: top, outer: scopeAbove(registry, boundary, top) }];
  for (const { folder, outer } of pending) {
    const entries = registry.workspace.list(folder);
    if (folder !== top && entries.some(({ name }) => name === SKILL_FILE)) {
      found.nested.push(childPath(folder, SKILL_FILE));
      continue;
    }
    const scope = outer.enter(registry.workspace, boundary, folder, holding(entries));
    for (const { name, kind, isLink } of entries) {
      const path = childPath(folder, name);
      if (kind === 'folder' ? scope.leavesOutFolder(path, name) : scope.leavesOut(path))
        found.leftOut.push(path);
      else if (isLink) found.links.push(path);
      else if (kind === 'file') found.files.push(path);
      else pending.push({ folder: path, outer: scope });
    }
  }
  return found;
});

/** Whether git ignores this path from the skill's folder, or `exclude` names it. The file need not exist. */
export function isLeftOut(registry: Registry, { boundary, folder }: Skill, path: string): boolean {
  return scopeIn(registry, boundary, folder).leavesOut(childPath(folder, path));
}

function scopeAbove(registry: Registry, boundary: string, folder: string): Scope {
  const parent = parentOf(folder);
  return parent !== folder && isInside(boundary, parent)
    ? scopeIn(registry, boundary, parent)
    : Scope.outermost;
}

const scopeIn = derivedFrom('layout', (registry, boundary: string, folder: string): Scope => {
  const { workspace } = registry;
  return scopeAbove(registry, boundary, folder).enter(
    workspace,
    boundary,
    folder,
    holding(workspace.list(folder)),
  );
});

function holding(entries: readonly FolderEntry[]): (name: string) => boolean {
  return (name) => entries.some((entry) => entry.name === name);
}
