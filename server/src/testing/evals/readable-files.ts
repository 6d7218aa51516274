import * as l10n from '@vscode/l10n';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { resolveWithin } from '../../base/confined';
import { UserError } from '../../base/faults';
import { childPath, parentOf, relativePath } from '../../base/paths';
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
  const files = new Map<string, string>();
  const folders = skill.isLoose ? [] : [skill.folder];
  for (const folder of folders) {
    for (const { name, kind, isLink, isBroken } of workspace.list(folder)) {
      const path = childPath(folder, name);
      if (isBroken || PRIVATE_ENTRY.test(name) || tests.has(path) || path === skill.file) continue;
      if (isLink && (kind === 'folder' || !resolveWithin(workspace, skill.folder, folder, name))) continue;
      if (kind === 'file' && files.size === limit) {
        const caveat = l10n.t(
          'The skill has more than {0} files, and the model was offered only the first {0}.',
          limit,
        );
        return { files, caveat };
      }
      if (kind === 'file') files.set(relativePath(skill.folder, path), path);
      else if (folder !== skill.folder || !TEST_FOLDER.test(name)) folders.push(path);
    }
  }
  return { files };
}
