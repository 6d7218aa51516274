import type { Workspace } from '../../base/workspace';
import { definitionOf } from '../../skill/definition';
import type { Skill } from '../../skill/skill';
import type { Copies } from './copies';
import { isCode, isSameFile, keepFiles, type KeptFiles } from './files';

/** A skill and its files at one moment. */
export interface Version {
  readonly skill: Skill;
  readonly files: KeptFiles;
  /** The skill to call. Its entry script is in a copy once the code has been edited. */
  readonly callable: Skill;
}

/** Gives `earlier` itself when nothing has changed. */
export function readVersion(workspace: Workspace, skill: Skill, copies: Copies, earlier?: Version): Version {
  const files = keepFiles(workspace, skill, earlier?.files);
  const textsOf = (each: Skill): string =>
    definitionOf(each)
      .map(({ text }) => text)
      .join('\0');
  if (earlier && textsOf(skill) === textsOf(earlier.skill)) {
    const changed = changedPaths(earlier.files, files);
    if (changed.length === 0) return earlier;
    // A script that writes to its own folder keeps its cached results.
    if (!changed.some(isCode)) return { ...earlier, files };
  }
  const callable = {
    ...skill,
    // Decided as late as possible, since a call may wait for its turn.
    get entryScript() {
      const { entryScript: path, boundary } = skill;
      return path && files.has(path) ? copies.placeOf(path, files, boundary) : path;
    },
  };
  return { skill, files, callable };
}

export function changedPaths(before: KeptFiles, after: KeptFiles): string[] {
  const edited = [...after].filter(([path, file]) => !isSameFile(file, before.get(path)));
  return [...edited.map(([path]) => path), ...[...before.keys()].filter((path) => !after.has(path))];
}
