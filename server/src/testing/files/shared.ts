import type { Registry } from '../../registry/registry';
import { nodeAt, stringOf } from '../../skill/data/node';
import { parseData } from '../../skill/data/parse';
import type { Skill } from '../../skill/skill';
import { groupBy } from '../../workspace/group-by';
import { isInside, nameOf, parentOf } from '../../workspace/paths';
import { candidatesInShared, entriesIn, TEST_FOLDER } from './places';
import { readPluginCase, type PluginCase } from './plugin-case';

/** The tests that a folder above some skills keeps for them, in its own `tests/` or `evals/`. */
interface SharedTests {
  readonly home: string;
  /** Subfolders, by their names. */
  readonly folders: ReadonlyMap<string, readonly string[]>;
  /** Waza's files, by the skill that they say they test. */
  readonly triggerFiles: ReadonlyMap<string | undefined, readonly string[]>;
  readonly pluginCases: readonly PluginCase[];
}

const keptByRegistry = new WeakMap<
  Registry,
  { revision: number; byFolder: Map<string, readonly SharedTests[]> }
>();

/** Files outside the skill's folder that may hold its tests, such as `evals/<skill>/trigger_tests.yaml`. */
export function sharedCandidates(registry: Registry, skill: Skill): string[] {
  const paths = sharedTestsFrom(registry, skill.boundary, parentOf(skill.folder)).flatMap(
    ({ folders, triggerFiles }) => [
      ...(folders.get(skill.folderName) ?? []).flatMap((folder) =>
        candidatesInShared(registry, skill, folder),
      ),
      ...(triggerFiles.get(skill.name) ?? []),
    ],
  );
  return [...new Set(paths)].filter((path) => !isInside(skill.folder, path));
}

/** The `evals/` beside the `skills/` folder that the skill is in. */
export function pluginCasesAround(registry: Registry, skill: Skill): readonly PluginCase[] {
  const skills = parentOf(skill.folder);
  const above = nameOf(skills) === 'skills' ? sharedTestsFrom(registry, skill.boundary, skills) : [];
  return above.find(({ home }) => home === parentOf(skills))?.pluginCases ?? [];
}

/** Those of the folder and of each above it that has any, which few have. */
function sharedTestsFrom(registry: Registry, boundary: string, folder: string): readonly SharedTests[] {
  if (!isInside(boundary, folder)) return [];
  let kept = keptByRegistry.get(registry);
  if (kept?.revision !== registry.layoutRevision) {
    kept = { revision: registry.layoutRevision, byFolder: new Map() };
    keptByRegistry.set(registry, kept);
  }
  const key = `${boundary}\0${folder}`;
  const found =
    kept.byFolder.get(key) ??
    [
      readSharedTests(registry, folder),
      ...(folder === boundary ? [] : sharedTestsFrom(registry, boundary, parentOf(folder))),
    ].filter((tests) => tests !== undefined);
  kept.byFolder.set(key, found);
  return found;
}

function readSharedTests(registry: Registry, folder: string): SharedTests | undefined {
  const { workspace } = registry;
  const isNoSkill = (path: string): boolean => registry.ownerOf(path)?.folder !== path;
  const testFolders = entriesIn(workspace, folder, 'folder').filter(
    (path) => TEST_FOLDER.test(nameOf(path)) && isNoSkill(path),
  );
  if (testFolders.length === 0) return undefined;
  const subfolders = testFolders.flatMap((path) => entriesIn(workspace, path, 'folder')).filter(isNoSkill);
  const triggerFiles = [...testFolders, ...subfolders]
    .flatMap((path) => entriesIn(workspace, path, 'file'))
    .filter((path) => nameOf(path) === 'trigger_tests.yaml');
  return {
    home: folder,
    folders: groupBy(subfolders, nameOf),
    triggerFiles: groupBy(triggerFiles, (path) => {
      const source = workspace.read(path);
      return source && stringOf(nodeAt(parseData(source).root, 'skill'));
    }),
    pluginCases: subfolders.flatMap((path) => readPluginCase(workspace, path) ?? []),
  };
}
