import * as l10n from '@vscode/l10n';
import { filesBelow } from '../../base/walk';
import type { FolderEntry } from '../../base/workspace';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { resolveWithin } from '../../base/confined';
import { UserError } from '../../base/faults';
import { parentOf, relativePath } from '../../base/paths';
import type { EvalCase } from '../../skill/tests/case';
import { testFilesOf } from '../../project/tests/find';
import { TEST_FOLDER } from '../../skill/tests/places';

/** All that the model may read: paths, by the names that it is told. */
export type ReadableFiles = ReadonlyMap<string, string>;

const MAX_SKILL_FILES = 200;
const PRIVATE_ENTRY = /^(\.|node_modules$|__pycache__$)/;

export function filesOfCase({ workspace }: Registry, skill: Skill, { files, file }: EvalCase): ReadableFiles {
  return new Map(
    files.map((written) => {
      const path = [skill.folder, parentOf(file)]
        .map((folder) => resolveWithin(workspace, skill.boundary, folder, written))
        .find((candidate) => candidate && workspace.kindOf(candidate));
      if (path) return [written, path];
      throw new UserError(
        l10n.t(
          'The file "{0}" is missing or outside the project, so this case cannot run. Correct "files".',
          written,
        ),
      );
    }),
  );
}

/** Leaves out tests, which hold the answers, and hidden files, which may hold secrets. */
export function filesOfSkill(
  registry: Registry,
  skill: Skill,
  limit = MAX_SKILL_FILES,
): { files: ReadableFiles; caveat?: string } {
  const { workspace } = registry;
  const tests = new Set(testFilesOf(registry, skill).map(({ source }) => source.path));
  const isReadable = ({ name, kind, isLink, isBroken }: FolderEntry, path: string): boolean => {
    if (isBroken || PRIVATE_ENTRY.test(name) || tests.has(path) || path === skill.file) return false;
    if (kind === 'folder') return parentOf(path) !== skill.folder || !TEST_FOLDER.test(name);
    return !isLink || resolveWithin(workspace, skill.folder, parentOf(path), name) !== undefined;
  };
  const files = new Map<string, string>();
  for (const path of skill.isLoose ? [] : filesBelow(workspace, skill.folder, isReadable)) {
    if (files.size === limit) {
      const caveat = l10n.t(
        'The skill has more than {0} files, and the model was offered only the first {0}.',
        limit,
      );
      return { files, caveat };
    }
    files.set(relativePath(skill.folder, path), path);
  }
  return { files };
}
