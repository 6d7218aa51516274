import type { Registry } from '../../registry/registry';
import { nodeAt, stringOf } from '../../skill/data/node';
import { parseData } from '../../skill/data/parse';
import type { Skill } from '../../skill/skill';
import { groupBy } from '../../workspace/group-by';
import { isInside, nameOf, parentOf, selfAndParents } from '../../workspace/paths';
import { candidatesInShared, entriesIn, TEST_FOLDER } from './places';
import { readPluginCase, type PluginCase } from './plugin-case';

/** The tests that a folder above some skills keeps for them, in its own `tests/` or `evals/`. */
interface SharedTests {
  /** Subfolders, by their names. */
  readonly folders: ReadonlyMap<string, readonly string[]>;
  /** Waza's files, by the skill that they say they test. */
  readonly triggerFiles: ReadonlyMap<string | undefined, readonly string[]>;
  readonly pluginCases: readonly PluginCase[];
}

const keptByRegistry = new WeakMap<Registry, { revision: number; byFolder: Map<string, SharedTests> }>();

/** Files outside the skill's folder that may hold its tests, such as `evals/<skill>/trigger_tests.yaml`. */
export function sharedCandidates(registry: Registry, skill: Skill): string[] {
  const paths = foldersAbove(skill).flatMap((above) => {
    const { folders, triggerFiles } = sharedTestsIn(registry, above);
    return [
      ...(folders.get(skill.folderName) ?? []).flatMap((folder) =>
        candidatesInShared(registry, skill, folder),
      ),
      ...(triggerFiles.get(skill.name) ?? []),
    ];
  });
  return [...new Set(paths)].filter((path) => !isInside(skill.folder, path));
}

/** The `evals/` beside the `skills/` folder that the skill is in. */
export function pluginCasesAround(registry: Registry, skill: Skill): readonly PluginCase[] {
  const [skills, plugin] = foldersAbove(skill);
  return skills && plugin && nameOf(skills) === 'skills' ? sharedTestsIn(registry, plugin).pluginCases : [];
}

function foldersAbove({ folder, boundary }: Skill): string[] {
  return [...selfAndParents(parentOf(folder))].filter((above) => isInside(boundary, above));
}

function sharedTestsIn(registry: Registry, folder: string): SharedTests {
  let kept = keptByRegistry.get(registry);
  if (kept?.revision !== registry.layoutRevision) {
    kept = { revision: registry.layoutRevision, byFolder: new Map() };
    keptByRegistry.set(registry, kept);
  }
  const shared = kept.byFolder.get(folder) ?? readSharedTests(registry, folder);
  kept.byFolder.set(folder, shared);
  return shared;
}

function readSharedTests(registry: Registry, folder: string): SharedTests {
  const { workspace } = registry;
  const isNoSkill = (path: string): boolean => registry.ownerOf(path)?.folder !== path;
  const testFolders = entriesIn(workspace, folder, 'folder').filter(
    (path) => TEST_FOLDER.test(nameOf(path)) && isNoSkill(path),
  );
  const subfolders = testFolders.flatMap((path) => entriesIn(workspace, path, 'folder')).filter(isNoSkill);
  const triggerFiles = [...testFolders, ...subfolders]
    .flatMap((path) => entriesIn(workspace, path, 'file'))
    .filter((path) => nameOf(path) === 'trigger_tests.yaml');
  return {
    folders: groupBy(subfolders, nameOf),
    triggerFiles: groupBy(triggerFiles, (path) => {
      const source = workspace.read(path);
      return source && stringOf(nodeAt(parseData(source).root, 'skill'));
    }),
    pluginCases: subfolders.flatMap((path) => readPluginCase(workspace, path) ?? []),
  };
}
