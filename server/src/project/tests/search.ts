import { childPath, isInside } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { Skill } from '../../skill/skill';
import {
  closedFolder,
  MATERIAL_FOLDER,
  PROMPT_FILE,
  TEST_FOLDER,
  type Confines,
} from '../../skill/tests/places';
import { isUnitTestName } from '../../skill/tests/unit';
import type { Registry } from '../registry';
import type { Root } from '../roots';

const DATA_FILE = /^(?!\.|(manifest|package|package-lock|workflow)\.).*\.(json|ya?ml)$/;
// Deeper down lie such things as virtual environments, so there the project's ignore patterns apply.
const ALWAYS_SEARCHED_DEPTH = 2;

/** What a search for tests finds. */
export interface Candidates {
  readonly files: string[];
  /** Folders, and links in place of one, that could not be searched. Each has its fault. */
  readonly closed: SourceFile[];
}

/** Files that may hold tests: those beside `SKILL.md`, and those in the skill's `tests/` or `evals/`. */
export function ownCandidates(registry: Registry, skill: Skill): Candidates {
  const found: Candidates = { files: [], closed: [] };
  for (const { name, kind, isBroken } of skill.entries) {
    const path = childPath(skill.folder, name);
    const isWanted = (file: string): boolean =>
      DATA_FILE.test(file) || (name.startsWith('test') ? isUnitTestName(file) : file === PROMPT_FILE);
    if (kind === 'file' && DATA_FILE.test(name)) found.files.push(path);
    else if (TEST_FOLDER.test(name) && (kind === 'folder' || isBroken))
      search({ registry, skill, isWanted, found }, path, 0);
  }
  return found;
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
  if (registry.ownerOf(folder)?.folder === folder) return;
  if (depth > ALWAYS_SEARCHED_DEPTH && isLeftOut(registry, skill, folder)) return;
  const closed = closedFolder(workspace, skill, folder);
  if (closed?.fault === 'closed-folder' && isLeftOut(registry, skill, folder)) return;
  if (closed) return void found.closed.push(closed);
  for (const { name, kind, isLink, isBroken } of workspace.list(folder)) {
    const path = childPath(folder, name);
    if (kind === 'file' && isWanted(name)) found.files.push(path);
    const mayBeFolder = kind === 'folder' || (isBroken && !name.includes('.'));
    const loops = isLink && isInside(workspace.realPath(path), workspace.realPath(folder));
    if (mayBeFolder && !loops && !MATERIAL_FOLDER.test(name)) search(state, path, depth + 1);
  }
}

/** By `.gitignore`, by `exclude`, or by a limit, which the search for skills reports. */
export function isLeftOut(registry: Registry, { boundary }: Confines, folder: string): boolean {
  const project: Root = { path: boundary, boundary, scope: 'project' };
  return !registry.reaches(folder, [project, ...registry.roots]);
}
