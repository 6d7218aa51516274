import type { Registry } from '../../registry/registry';
import type { Skill } from '../../skill/skill';
import { resolveWithin } from '../../workspace/confined';
import { childPath, nameOf } from '../../workspace/paths';
import type { EntryKind, FolderEntry, Workspace } from '../../workspace/workspace';
import { isUnitTestName } from './unit';

export const PROMPT_FILE = 'prompt.md';
export const CASE_FILE = 'case.yaml';
export const TEST_FOLDER = /^(tests?|evals?|evaluations?)$/;
// Inputs and outputs of tests, which may hold whole skills with tests of their own.
const MATERIAL_FOLDER = /^(\.|__|iteration-)|^(node_modules|fixtures?|files|(test)?data|results?|outputs?)$/;
const DATA_FILE = /^(?!\.|(manifest|package|package-lock|workflow)\.).*\.(json|ya?ml)$/;
const MAX_DEPTH = 2;

/** Files that may hold tests: those beside `SKILL.md`, and those in the skill's `tests/` or `evals/`. */
export function ownCandidates(registry: Registry, skill: Skill): string[] {
  return skill.entries.flatMap((entry) => {
    const { name, kind } = entry;
    const isWanted = kind === 'file' ? DATA_FILE.test(name) : TEST_FOLDER.test(name);
    if (!isWanted || leadsOutside(registry, skill, skill.folder, entry)) return [];
    const path = childPath(skill.folder, name);
    if (kind === 'file') return [path];
    return filesUnder(registry, skill, path).filter(
      (file) =>
        DATA_FILE.test(nameOf(file)) ||
        (name.startsWith('test') ? isUnitTestName(nameOf(file)) : nameOf(file) === PROMPT_FILE),
    );
  });
}

/** The same for a folder elsewhere. Its unit tests are the project's, not the skill's. */
export function candidatesInShared(registry: Registry, skill: Skill, folder: string): string[] {
  return filesUnder(registry, skill, folder).filter((file) => DATA_FILE.test(nameOf(file)));
}

function filesUnder(registry: Registry, skill: Skill, folder: string, depth = 0): string[] {
  if (depth > MAX_DEPTH || registry.ownerOf(folder)?.folder === folder) return [];
  return registry.workspace.list(folder).flatMap((entry) => {
    const path = childPath(folder, entry.name);
    if (leadsOutside(registry, skill, folder, entry)) return [];
    if (entry.kind === 'file') return [path];
    return MATERIAL_FOLDER.test(entry.name) ? [] : filesUnder(registry, skill, path, depth + 1);
  });
}

function leadsOutside(
  { workspace }: Registry,
  skill: Skill,
  folder: string,
  { name, isLink }: FolderEntry,
): boolean {
  return isLink && !resolveWithin(workspace, skill.boundary, folder, name);
}

/** Leaves out links, which could lead out of the project. */
export function entriesIn(workspace: Workspace, folder: string, kind: EntryKind): string[] {
  return workspace
    .list(folder)
    .filter((entry) => entry.kind === kind && !entry.isLink)
    .map(({ name }) => childPath(folder, name));
}
