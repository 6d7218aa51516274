import type { Registry } from '../../registry/registry';
import type { Skill } from '../../skill/skill';
import { resolveWithin } from '../../workspace/confined';
import { childPath, isInside, parentOf, selfAndParents } from '../../workspace/paths';
import type { FolderEntry } from '../../workspace/workspace';
import { isUnitTestName } from './unit';

export const TEST_FOLDER = /^(tests?|evals?|evaluations?)$/;
// Inputs and outputs of tests, which may hold whole skills with tests of their own.
const MATERIAL_FOLDER =
  /^(\.|__|node_modules$|fixtures?$|files$|data$|testdata$|results?$|outputs?$|iteration-)/;
const DATA_FILE = /\.(json|ya?ml)$/;
const OTHER_DATA_FILE = /^(\.|(manifest|package(-lock)?|tsconfig|workflow|_?meta(data)?)\.)/;
const MAX_DEPTH = 2;

interface Layout {
  readonly revision: number;
  /** For a folder above skills: the subfolders of its test folders, by name. */
  readonly testFoldersByName: Map<string, ReadonlyMap<string, string[]>>;
}

const layouts = new WeakMap<Registry, Layout>();

/**
 * Files that may hold the skill's tests: beside `SKILL.md`, in its `tests/` or `evals/`,
 * and in a `tests/<skill>/` or `evals/<skill>/` further up, where Waza keeps them.
 */
export function candidatePaths(registry: Registry, skill: Skill): string[] {
  if (skill.isLoose) return [];
  const { workspace } = registry;
  const list = (folder: string): readonly FolderEntry[] =>
    workspace
      .list(folder)
      .filter(({ name, isLink }) => !isLink || resolveWithin(workspace, skill.boundary, folder, name));

  function search(folder: string, depth: number): string[] {
    return list(folder).flatMap(({ name, kind }) => {
      const path = childPath(folder, name);
      if (kind === 'file') {
        const isUnitTest = depth > 0 && isInside(skill.folder, path) && isUnitTestName(name);
        return isUnitTest || (DATA_FILE.test(name) && !OTHER_DATA_FILE.test(name)) ? [path] : [];
      }
      const isSearched =
        depth === 0 ? TEST_FOLDER.test(name) : depth <= MAX_DEPTH && !MATERIAL_FOLDER.test(name);
      return isSearched && registry.ownerOf(path)?.folder !== path ? search(path, depth + 1) : [];
    });
  }

  return [
    ...search(skill.folder, 0),
    ...foldersNamedAfter(registry, skill).flatMap((folder) => search(folder, 1)),
  ];
}

function foldersNamedAfter(registry: Registry, skill: Skill): string[] {
  const folders: string[] = [];
  for (const above of selfAndParents(parentOf(skill.folder))) {
    if (!isInside(skill.boundary, above)) break;
    folders.push(...(testFoldersIn(registry, above).get(skill.folderName) ?? []));
  }
  return folders.filter(
    (folder) => !isInside(folder, skill.folder) && registry.ownerOf(folder)?.folder !== folder,
  );
}

function testFoldersIn(registry: Registry, folder: string): ReadonlyMap<string, string[]> {
  let layout = layouts.get(registry);
  if (layout?.revision !== registry.layoutRevision) {
    layout = { revision: registry.layoutRevision, testFoldersByName: new Map() };
    layouts.set(registry, layout);
  }
  const kept = layout.testFoldersByName.get(folder);
  if (kept) return kept;
  const subfolders = (parent: string): FolderEntry[] =>
    registry.workspace.list(parent).filter(({ kind, isLink }) => kind === 'folder' && !isLink);
  const byName = new Map<string, string[]>();
  for (const tests of subfolders(folder).filter(({ name }) => TEST_FOLDER.test(name))) {
    const parent = childPath(folder, tests.name);
    for (const { name } of subfolders(parent))
      byName.set(name, [...(byName.get(name) ?? []), childPath(parent, name)]);
  }
  layout.testFoldersByName.set(folder, byName);
  return byName;
}
