import type { Registry } from '../../registry/registry';
import type { Skill } from '../../skill/skill';
import { resolveWithin } from '../../workspace/confined';
import { childPath, relativePath } from '../../workspace/paths';
import type { EntryKind, Workspace } from '../../workspace/workspace';
import { isUnitTestName } from './unit';

export const TEST_FOLDER = /^(tests?|evals?|evaluations?)$/;
// Inputs and outputs of tests, which may hold whole skills with tests of their own.
const MATERIAL_FOLDER = /^(\.|__|iteration-)|^(node_modules|fixtures?|files|(test)?data|results?|outputs?)$/;
const DATA_FILE = /^(?!\.|(manifest|package|package-lock|workflow)\.).*\.(json|ya?ml)$/;
const MAX_DEPTH = 3;

/** Files that may hold tests: those beside `SKILL.md`, and those in the skill's `tests/` or `evals/`. */
export function ownCandidates(registry: Registry, skill: Skill): string[] {
  return skill.isLoose ? [] : candidatesIn(registry, skill, skill.folder, 0, false);
}

/** The same for a folder elsewhere. Its unit tests are the project's, not the skill's. */
export function candidatesInShared(registry: Registry, skill: Skill, folder: string): string[] {
  return candidatesIn(registry, skill, folder, 1, false);
}

function candidatesIn(
  registry: Registry,
  skill: Skill,
  folder: string,
  depth: number,
  hasUnitTests: boolean,
): string[] {
  const { workspace } = registry;
  if (depth > 0 && registry.ownerOf(folder)?.folder === folder) return [];
  return workspace.list(folder).flatMap(({ name, kind, isLink }) => {
    const path = childPath(folder, name);
    const isWanted =
      kind === 'file'
        ? DATA_FILE.test(name) ||
          (hasUnitTests && isUnitTestName(name)) ||
          (depth > 1 && name === 'prompt.md')
        : depth === 0
          ? TEST_FOLDER.test(name)
          : depth < MAX_DEPTH && !MATERIAL_FOLDER.test(name);
    if (
      !isWanted ||
      (isLink && !resolveWithin(workspace, skill.boundary, skill.folder, relativePath(skill.folder, path)))
    )
      return [];
    if (kind === 'file') return [path];
    return candidatesIn(
      registry,
      skill,
      path,
      depth + 1,
      hasUnitTests || (depth === 0 && name.startsWith('test')),
    );
  });
}

/** Leaves out links, which could lead out of the project. */
export function entriesIn(workspace: Workspace, folder: string, kind: EntryKind): string[] {
  return workspace
    .list(folder)
    .filter((entry) => entry.kind === kind && !entry.isLink)
    .map(({ name }) => childPath(folder, name));
}
