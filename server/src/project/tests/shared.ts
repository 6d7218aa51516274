import { groupBy } from '../../base/group-by';
import { childPath, isInside, nameOf, parentOf, selfAndParents } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import { SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { closedFolder, entriesIn, MATERIAL_FOLDER, TEMPLATE } from '../../skill/tests/places';
import type { Config } from '../config';
import { derivedFrom } from '../derived';
import type { Registry } from '../registry';
import { folderOf, isExcluded, mappingOf } from './mapped';
import { isGenericName, skillInPath, skillOfTestFolder, type SkillNamed } from './names';
import {
  candidatesInShared,
  DATA_FILE,
  isOutOfSearch,
  isSkillFolder,
  isTestFolder,
  NAME_OF_TESTS,
  type Candidates,
} from './search';
import { readerFor, sharedFileAt, type Home, type SharedFile } from './shared-file';

const NO_TESTS_FOLDER =
  /^(example|template|sample|snapshot|cassette|recording|cache|log|run|transcript|baseline|artifact|workspace)s?$/;
const ROUTING_NAME = /trigger|routing|activation/i;
/** How far below a folder that is not for tests, such as `tools/`, tests are still looked for. */
const MAX_DEPTH_OUTSIDE_TESTS = 2;

/** The tests that a folder above some skills keeps for them. */
interface SharedTests {
  readonly home: string;
  /** The subfolders of its `tests/` or `evals/`, by their names. */
  readonly folders: ReadonlyMap<string, readonly string[]>;
  readonly files: readonly SharedFile[];
  /** Test folders that could not be searched. */
  readonly closed: readonly SourceFile[];
}

/** What lies in folders named after the skill, such as `evals/<skill>/`. */
export function sharedCandidates(registry: Registry, skill: Skill, skillNamed: SkillNamed): Candidates {
  const around = sharedTestsFrom(registry, skillNamed, skill.boundary, parentOf(skill.folder));
  const folders = around.flatMap((tests) => tests.folders.get(skill.folderName) ?? []);
  const { files, closed } = candidatesInShared(registry, skill, folders);
  const isFirst = ({ home }: SharedTests): boolean =>
    registry.skills.find(({ folder }) => isInside(home, folder)) === skill;
  return {
    files: files.filter((path) => !isInside(skill.folder, path)),
    closed: [
      ...closed,
      ...around.flatMap((tests) => (tests.closed.length > 0 && isFirst(tests) ? tests.closed : [])),
    ],
  };
}

/** The other files above the skill that hold cases of it, and those that `skilldesk.yaml` maps. */
export function sharedFilesOf(registry: Registry, skill: Skill, skillNamed: SkillNamed): SharedFile[] {
  const config = registry.configOf(skill);
  const testsIt = (file: SharedFile): boolean => readerFor(skill, file) !== undefined;
  return [
    ...sharedTestsFrom(registry, skillNamed, skill.boundary, parentOf(skill.folder))
      .flatMap(({ files }) => files.filter(testsIt))
      .filter(({ source: { path } }) => !mappingOf(config, path) && !isExcluded(config, path)),
    ...mappedFiles(registry, skillNamed, skill.boundary, config).filter(testsIt),
  ];
}

/** The shared tests of the folder and of each folder above it. */
const sharedTestsFrom = derivedFrom(
  'layout',
  (registry, skillNamed: SkillNamed, boundary: string, folder: string): readonly SharedTests[] => {
    if (!isInside(boundary, folder)) return [];
    const above =
      folder === boundary ? [] : sharedTestsFrom(registry, skillNamed, boundary, parentOf(folder));
    return [readSharedTests({ registry, skillNamed, boundary, folder }), ...above];
  },
);

const layoutOf = derivedFrom('layout', ({ skills }) => ({
  folderNames: new Set(skills.map(({ folderName }) => folderName)),
  withSkills: new Set(skills.flatMap(({ folder }) => [...selfAndParents(folder)])),
}));

function readSharedTests(home: Home): SharedTests {
  const { registry, folder } = home;
  const { workspace } = registry;
  const isNoSkill = (path: string): boolean => !isSkillFolder(registry, path);
  const testFolders = entriesIn(workspace, home, folder, 'folder').filter(
    (path) => isTestFolder(nameOf(path)) && isNoSkill(path),
  );
  const subfolders = testFolders
    .flatMap((path) => entriesIn(workspace, home, path, 'folder'))
    .filter(isNoSkill);
  const named = subfolders.filter((path) => layoutOf(registry).folderNames.has(nameOf(path)));
  return {
    home: folder,
    folders: groupBy(named, nameOf),
    files: filesBelow(home, new Set(named), folder, 0, false).flatMap((path) => sharedFileAt(home, path)),
    closed: [
      ...testFolders,
      ...subfolders.filter((path) => !named.includes(path) && !MATERIAL_FOLDER.test(nameOf(path))),
    ]
      .flatMap((path) => closedFolder(workspace, home, path) ?? [])
      .filter(({ fault, path }) => fault !== 'closed-folder' || !isOutOfSearch(registry, home, path)),
  };
}

/** Every data file in a test folder. Elsewhere, and among fixtures, only those whose names speak of tests. */
function filesBelow(
  home: Home,
  skipped: ReadonlySet<string>,
  folder: string,
  depth: number,
  isInTests: boolean,
): string[] {
  const { registry } = home;
  const { withSkills } = layoutOf(registry);
  return registry.workspace.list(folder).flatMap(({ name, kind, isLink }) => {
    if (TEMPLATE.test(name)) return [];
    const path = childPath(folder, name);
    if (kind === 'file') return DATA_FILE.test(name) && (isInTests || NAME_OF_TESTS.test(name)) ? [path] : [];
    const isTests =
      isTestFolder(name) ||
      (skillOfTestFolder(name, home.skillNamed) !== undefined &&
        !withSkills.has(path) &&
        !registry.workspace.kindOf(childPath(path, SKILL_FILE)));
    const isSkills = withSkills.has(path) && (!(isTests || isInTests) || isSkillFolder(registry, path));
    if (isSkills || skipped.has(path) || (isLink && depth > 0) || name === 'workflows') return [];
    // A skill beyond the opened paths keeps its tests to itself.
    if (!isTests && !isInTests && registry.workspace.kindOf(childPath(path, SKILL_FILE))) return [];
    const isMaterial = !isTests && name !== '.github' && MATERIAL_FOLDER.test(name);
    if (isMaterial && isInTests && /^(fixtures?|(test)?data)$/.test(name))
      return testsAmongFixtures(home, path);
    if (
      isMaterial ||
      NO_TESTS_FOLDER.test(name) ||
      !(isTests || isInTests || depth < MAX_DEPTH_OUTSIDE_TESTS)
    )
      return [];
    if (isLink && closedFolder(registry.workspace, home, path)) return [];
    // Asking what is ignored is slow, so near the top it waits until something is found.
    if (depth > MAX_DEPTH_OUTSIDE_TESTS && isOutOfSearch(registry, home, path)) return [];
    const files = filesBelow(home, skipped, path, depth + 1, isInTests || isTests);
    const isAlwaysSearched = isInTests ? depth !== 2 : isTests && depth === 0;
    return files.length === 0 || isAlwaysSearched || !isOutOfSearch(registry, home, path) ? files : [];
  });
}

/** Files named for routing, `triggers/SKILL.json` and `SKILL/evals/*`. The rest is the input of other tests. */
function testsAmongFixtures(home: Home, folder: string): string[] {
  const { registry, skillNamed } = home;
  const { workspace } = registry;
  const dataIn = (path: string): string[] =>
    entriesIn(workspace, home, path, 'file').filter(
      (file) => DATA_FILE.test(nameOf(file)) && !TEMPLATE.test(nameOf(file)),
    );
  const below = entriesIn(workspace, home, folder, 'folder').flatMap((path) => {
    const name = nameOf(path);
    if (ROUTING_NAME.test(name) && isGenericName(name))
      return dataIn(path).filter((file) => skillInPath(nameOf(file), skillNamed));
    // With a SKILL.md, it is a stand-in for the skill, and so are its evals.
    const isOfSkill = skillNamed(name) && !workspace.kindOf(childPath(path, SKILL_FILE));
    return isOfSkill ? dataIn(childPath(path, 'evals')) : [];
  });
  return [...dataIn(folder).filter((file) => ROUTING_NAME.test(nameOf(file))), ...below];
}

const mappedFiles = derivedFrom(
  'layout',
  (registry, skillNamed: SkillNamed, boundary: string, config: Config): SharedFile[] => {
    const home = { registry, skillNamed, boundary, folder: folderOf(config) ?? boundary };
    return mappedPaths(registry, boundary, config).flatMap((path) =>
      sharedFileAt(home, path, mappingOf(config, path)),
    );
  },
);

/** The data files that `tests` in `skilldesk.yaml` applies to. */
export const mappedPaths = derivedFrom('layout', (registry, boundary: string, config: Config): string[] => {
  const top = config.tests.length > 0 && folderOf(config);
  if (!top) return [];
  const below = (folder: string): string[] =>
    registry.workspace.list(folder).flatMap(({ name, kind, isLink }) => {
      const path = childPath(folder, name);
      if (kind === 'folder')
        return isLink || isOutOfSearch(registry, { boundary, folder: top }, path) ? [] : below(path);
      return DATA_FILE.test(name) && mappingOf(config, path) ? [path] : [];
    });
  return below(top);
});
