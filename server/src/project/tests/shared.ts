import type { Registry } from '../registry';
import { derivedFrom } from '../derived';
import type { Skill } from '../../skill/skill';
import { groupBy } from '../../base/group-by';
import { isInside, nameOf, parentOf } from '../../base/paths';
import { legibleText, type SourceFile } from '../../base/source';
import {
  closedFolder,
  entriesIn,
  MATERIAL_FOLDER,
  readConfined,
  TEST_FOLDER,
} from '../../skill/tests/places';
import { readPluginCase, type PluginCase } from '../../skill/tests/plugin-case';
import { formatNamed } from '../../skill/tests/read';
import { candidatesInShared, isLeftOut, type Candidates } from './search';

// Taken from the text, so that a file that does not parse still finds its skill.
const SUBJECT = /(?:^skill|"skill_name")[ \t]*:[ \t]*["']?([^\s"',#]+)/m;

/** The tests that a folder above some skills keeps for them, in its own `tests/` or `evals/`. */
interface SharedTests {
  readonly home: string;
  /** Subfolders, by their names. */
  readonly folders: ReadonlyMap<string, readonly string[]>;
  /** Files with a test format's name, by the skill that they say they test. */
  readonly namedFiles: ReadonlyMap<string | undefined, readonly string[]>;
  readonly pluginCases: readonly PluginCase[];
  /** Test folders that could not be searched. */
  readonly closed: readonly SourceFile[];
}

/** Files outside the skill's folder that may hold its tests, such as `evals/<skill>/trigger_tests.yaml`. */
export function sharedCandidates(registry: Registry, skill: Skill): Candidates {
  const around = sharedTestsFrom(registry, skill.boundary, parentOf(skill.folder));
  const folders = around.flatMap((tests) => tests.folders.get(skill.folderName) ?? []);
  const { files, closed } = candidatesInShared(registry, skill, folders);
  const named = around.flatMap(({ namedFiles }) => namedFiles.get(skill.name) ?? []);
  return {
    files: [...new Set([...files, ...named])].filter((path) => !isInside(skill.folder, path)),
    closed: [
      ...closed,
      ...around.flatMap((tests) =>
        tests.closed.length > 0 && isFirstUnder(registry, skill, tests) ? tests.closed : [],
      ),
    ],
  };
}

/** Test files above the skill that belong to no skill. They go to the first one there, so that none is lost. */
export function strayFiles(registry: Registry, skill: Skill): string[] {
  return sharedTestsFrom(registry, skill.boundary, parentOf(skill.folder)).flatMap((tests) => {
    // A folder that is itself a skill reads these files as its own.
    if (registry.ownerOf(tests.home)?.folder === tests.home) return [];
    if (tests.namedFiles.size === 0 || !isFirstUnder(registry, skill, tests)) return [];
    // Unless the whole folder was searched, their skill may be one that was not read.
    const roots = registry.roots.filter(({ path, isShallow }) => !isShallow && isInside(path, tests.home));
    const folderNames = new Set(registry.skills.map(({ folderName }) => folderName));
    return [...tests.namedFiles]
      .flatMap(([subject = '', paths]) => (registry.named(subject).length > 0 ? [] : paths))
      .filter((path) => !folderNames.has(nameOf(parentOf(path))) && registry.reaches(parentOf(path), roots));
  });
}

function isFirstUnder(registry: Registry, skill: Skill, { home }: SharedTests): boolean {
  return registry.skills.find(({ folder }) => isInside(home, folder)) === skill;
}

/** The `evals/` beside the `skills/` folder that the skill is in. */
export function pluginCasesAround(registry: Registry, skill: Skill): readonly PluginCase[] {
  const skills = parentOf(skill.folder);
  const above = nameOf(skills) === 'skills' ? sharedTestsFrom(registry, skill.boundary, skills) : [];
  return above.find(({ home }) => home === parentOf(skills))?.pluginCases ?? [];
}

/** The shared tests of the folder and of each folder above it. */
const sharedTestsFrom = derivedFrom(
  'layout',
  (registry, boundary: string, folder: string): readonly SharedTests[] => {
    if (!isInside(boundary, folder)) return [];
    const own = readSharedTests(registry, boundary, folder);
    const above = folder === boundary ? [] : sharedTestsFrom(registry, boundary, parentOf(folder));
    return own ? [own, ...above] : above;
  },
);

function readSharedTests(registry: Registry, boundary: string, folder: string): SharedTests | undefined {
  const { workspace } = registry;
  const confines = { boundary, folder };
  const isNoSkill = (path: string): boolean => registry.ownerOf(path)?.folder !== path;
  const testFolders = entriesIn(workspace, confines, folder, 'folder').filter(
    (path) => TEST_FOLDER.test(nameOf(path)) && isNoSkill(path),
  );
  if (testFolders.length === 0) return undefined;
  const subfolders = testFolders
    .flatMap((path) => entriesIn(workspace, confines, path, 'folder'))
    .filter(isNoSkill);
  const namedFiles = [...testFolders, ...subfolders]
    .filter((path) => !MATERIAL_FOLDER.test(nameOf(path)))
    .flatMap((path) => entriesIn(workspace, confines, path, 'file'))
    .filter((path) => formatNamed(nameOf(path)));
  return {
    home: folder,
    folders: groupBy(subfolders, nameOf),
    namedFiles: groupBy(namedFiles, (path) => {
      const source = readConfined(workspace, confines, path);
      return source && SUBJECT.exec(legibleText(source))?.[1];
    }),
    pluginCases: subfolders.flatMap((path) => readPluginCase(workspace, confines, path) ?? []),
    closed: testFolders
      .flatMap((path) => closedFolder(workspace, confines, path) ?? [])
      .filter(({ fault, path }) => fault !== 'closed-folder' || !isLeftOut(registry, confines, path)),
  };
}
