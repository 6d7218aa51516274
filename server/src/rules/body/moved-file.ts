import { joinPath, nameOf, parentOf, relativePath } from '../../base/paths';
import { derivedFrom } from '../../project/derived';
import type { Registry } from '../../project/registry';
import { filesBelow } from '../../project/skill-files';
import { SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { existsWithin } from './lookup';

/** Asking every sibling for every dead link would be slow in a large collection. */
const MAX_SIBLINGS_ASKED = 100;
/** Any skill may have an `api.md`, so a name of one word proves nothing. */
const DISTINCTIVE_NAME = /[a-z][-_][a-z]/i;

/** The names of the folders in `parent` that hold `child`. */
export const foldersWith = derivedFrom('layout', ({ workspace }, parent: string, child: string) =>
  workspace.list(parent).flatMap(({ name }) => (workspace.kindOf(joinPath(parent, name, child)) ? name : [])),
);

/** The path that a dead one, written in the folder `from`, should be. Undefined unless just one file fits. */
export function correctedPath(
  registry: Registry,
  { folder, boundary }: Pick<Skill, 'folder' | 'boundary'>,
  from: string,
  path: string,
): string | undefined {
  const { workspace } = registry;
  const parent = parentOf(folder);
  const siblings = folder === boundary ? [] : foldersWith(registry, parent, SKILL_FILE);
  const beside = (end: string): string[] =>
    existsWithin(workspace, boundary, parent, end) ? [joinPath(parent, end)] : [];
  const steps = path.split('/');
  const name = nameOf(path);
  const candidates = (): string[] => {
    const named = steps.findLastIndex((step) => siblings.includes(step));
    if (named >= 0) return beside(steps.slice(named).join('/'));
    if (path.startsWith('../../') || /^(SKILL|README|index)\.|\/$/i.test(name)) return [];
    const own = filesBelow(registry, boundary, folder).files.filter((file) => nameOf(file) === name);
    if (own.length > 0 || siblings.length > MAX_SIBLINGS_ASKED || !DISTINCTIVE_NAME.test(name)) return own;
    const place = relativePath(folder, joinPath(from, path));
    return place.startsWith('..') ? [] : siblings.flatMap((sibling) => beside(`${sibling}/${place}`));
  };
  const [found, ...others] = candidates();
  const meant = found && others.length === 0 && relativePath(from, found);
  return meant ? meant + (path.endsWith('/') && !meant.endsWith('/') ? '/' : '') : undefined;
}
