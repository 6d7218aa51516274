import { childPath, isInside, nameOf } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { Skill } from '../../skill/skill';
import {
  closedFolder,
  entriesIn,
  MATERIAL_FOLDER,
  PROMPT_FILE,
  TEMPLATE,
  TEST_FOLDER,
  type Confines,
} from '../../skill/tests/places';
import { EXAMPLES_FILE } from '../../skill/tests/inferred/suite';
import { isUnitTestName } from '../../skill/tests/unit';
import type { Registry } from '../registry';
import type { Root } from '../roots';
import { skillOfTestFolder } from './names';

export const DATA_FILE =
  /^(?!\.|(manifest|package|package-lock|workflow|skilldesk)\.).*\.(jsonl?|ndjson|ya?ml|[ct]sv)$/;
/** Marks a file as tests even outside a test folder. */
export const NAME_OF_TESTS =
  /^(?!.*(sample|example|template))(.*[-_.])?(evals?[-_.]|(trigger|routing|activation|skill).*(tests?|evals?|cases|queries|prompts|set|corpus)|test[-_]?(prompts|queries))/i;
const OTHER_TEST_FOLDER =
  /^\.?((skills?|trigger|routing|activation|agent)[-_])?(tests?|evals?|(test|eval)[-_]?cases|benchmarks?)$|^(triggers|__tests__)$/;
/** Among references and assets, a folder named `tests` is likelier to be about the user's tests. */
const BUNDLED_TEST_FOLDER = /^(evals?|evaluations?|(skill|trigger)[-_](tests|evals))$/;
// Deeper down lie such things as virtual environments, so there the project's ignore patterns apply.
const ALWAYS_SEARCHED_DEPTH = 2;

export function isTestFolder(name: string): boolean {
  return TEST_FOLDER.test(name) || OTHER_TEST_FOLDER.test(name);
}

/** What a search for tests finds. */
export interface Candidates {
  readonly files: string[];
  /** Folders, and links in place of one, that could not be searched. Each has its fault. */
  readonly closed: SourceFile[];
}

/** Files that may hold tests: those beside `SKILL.md`, those in the skill's test folders, and a few elsewhere by their names. */
export function ownCandidates(registry: Registry, skill: Skill): Candidates {
  const found: Candidates = { files: [], closed: [] };
  const ownName = (text: string): string | undefined =>
    [skill.name, skill.folderName].find((one) => one === text);
  const searchIn = (folder: string, depth: number, isWanted: Search['isWanted'], into = found): void =>
    search({ registry, skill, isWanted, found: into }, folder, depth);
  for (const { name, kind, isBroken } of skill.entries) {
    const path = childPath(skill.folder, name);
    const isWanted = (file: string): boolean =>
      DATA_FILE.test(file) || (name.startsWith('test') ? isUnitTestName(file) : file === PROMPT_FILE);
    if (kind === 'file' && (DATA_FILE.test(name) || isUnitTestName(name))) found.files.push(path);
    else if ((kind === 'folder' || isBroken) && (isTestFolder(name) || skillOfTestFolder(name, ownName)))
      searchIn(path, 0, isWanted);
    else if (name === 'scripts')
      searchIn(path, 1, (file) => isUnitTestName(file) || isNamedData(file), { ...found, closed: [] });
    else if (/^(assets|references?|examples)$/.test(name)) {
      for (const file of entriesIn(registry.workspace, skill, path, 'file'))
        if (isNamedData(nameOf(file)) || file === childPath(skill.folder, EXAMPLES_FILE))
          found.files.push(file);
      for (const folder of entriesIn(registry.workspace, skill, path, 'folder'))
        if (BUNDLED_TEST_FOLDER.test(nameOf(folder))) searchIn(folder, 1, (file) => DATA_FILE.test(file));
    }
  }
  return found;
}

function isNamedData(name: string): boolean {
  return DATA_FILE.test(name) && NAME_OF_TESTS.test(name);
}

/** The same for folders elsewhere. Their unit tests are the project's, not the skill's. */
export function candidatesInShared(registry: Registry, skill: Skill, folders: readonly string[]): Candidates {
  const found: Candidates = { files: [], closed: [] };
  for (const folder of folders)
    search({ registry, skill, isWanted: (name) => DATA_FILE.test(name), found }, folder, 0);
  return found;
}

interface Search {
  readonly registry: Registry;
  readonly skill: Skill;
  readonly isWanted: (name: string) => boolean;
  readonly found: Candidates;
}

function search(state: Search, folder: string, depth: number): void {
  const { registry, skill, isWanted, found } = state;
  const { workspace } = registry;
  if (isSkillFolder(registry, folder)) return;
  if (depth > ALWAYS_SEARCHED_DEPTH && isOutOfSearch(registry, skill, folder)) return;
  const closed = closedFolder(workspace, skill, folder);
  if (closed?.fault === 'closed-folder' && isOutOfSearch(registry, skill, folder)) return;
  if (closed) return void found.closed.push(closed);
  for (const { name, kind, isLink, isBroken } of workspace.list(folder)) {
    if (TEMPLATE.test(name)) continue;
    const path = childPath(folder, name);
    if (kind === 'file' && isWanted(name)) found.files.push(path);
    const mayBeFolder = kind === 'folder' || (isBroken && !name.includes('.'));
    const loops = isLink && isInside(workspace.realPath(path), workspace.realPath(folder));
    if (mayBeFolder && !loops && !MATERIAL_FOLDER.test(name)) search(state, path, depth + 1);
  }
}

/** By `.gitignore`, by `exclude`, or by a limit, which the search for skills reports. */
export function isOutOfSearch(registry: Registry, { boundary }: Confines, folder: string): boolean {
  const project: Root = { path: boundary, boundary, scope: 'project' };
  return !registry.reaches(folder, [project, ...registry.roots]);
}

export function isSkillFolder(registry: Registry, folder: string): boolean {
  return registry.ownerOf(folder)?.folder === folder;
}
