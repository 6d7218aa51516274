import * as l10n from '@vscode/l10n';
import type { Registry } from '../project/registry';
import { isDefinition } from '../skill/read';
import type { Skill } from '../skill/skill';
import type { FileChange } from '../base/change';
import { describeReadFault, UserError } from '../base/faults';
import { childPath, isInside, nameOf, parentOf } from '../base/paths';
import type { SourceFile } from '../base/source';
import { namedTestsOf } from './outside-tests';
import { referencesTo, type SkillReference } from './references';
import { checkSkillName, checkUnused } from './skill-name';

/** The edits come before the moves, so they name files where they lie now. */
export function renameSkill(registry: Registry, skill: Skill, name: string): FileChange[] {
  checkSkillName(name, registry.targetsOf(skill).includes('custom'));
  // A copy that was renamed first still has the same description.
  const isCopy = (other: Skill): boolean =>
    skill.description !== '' && other.description === skill.description;
  if (registry.named(name).some((other) => other !== skill && !isCopy(other)))
    throw new UserError(l10n.t('Another skill is named "{0}". Choose another name.', name));
  const moves = movesFor(registry, skill, name);
  const movesFolder = moves.length > 0 && !skill.isLoose;
  const references = referencesTo(registry, skill).filter(({ role }) => role !== 'folder' || movesFolder);
  return [...editsFor(references, name), ...moves];
}

/** The same rename for VS Code, which can undo it from a moved file only if the edits came last. */
export function withMovesFirst(changes: readonly FileChange[]): FileChange[] {
  const moves = changes.filter((change) => change.kind === 'move');
  const edits = changes.filter((change) => change.kind === 'edit');
  const moved = (source: SourceFile): SourceFile => {
    const move = moves.find(({ from }) => isInside(from, source.path));
    return move ? { ...source, path: move.to + source.path.slice(move.from.length) } : source;
  };
  return [...moves, ...edits.map((edit) => ({ ...edit, source: moved(edit.source) }))];
}

function editsFor(references: readonly SkillReference[], text: string): FileChange[] {
  const sources = new Map(references.map(({ source }) => [source.path, source]));
  return [...sources.values()].map((source) => {
    if (source.fault) throw new UserError(`${source.path}: ${describeReadFault(source.fault)}`);
    const edits = references
      .filter((each) => each.source.path === source.path)
      .map(({ span, isGuess }) => ({ span, text, isGuess }));
    return { kind: 'edit', source, edits };
  });
}

function movesFor(registry: Registry, skill: Skill, name: string): FileChange[] {
  // An editor cannot move the folder that it has open.
  const isRoot = !skill.isLoose && registry.roots.some(({ path }) => isInside(skill.folder, path));
  // A definition is found, and finds its script, by file names that need not follow its name.
  if (name === skill.folderName || isRoot || isDefinition(skill)) return [];
  if (!skill.isLoose) checkUnlinked(registry, skill);
  const own = skill.isLoose ? skill.file : skill.folder;
  return [own, ...namedTestsOf(registry, skill)].map((from) => {
    const folder = parentOf(from);
    const newName = from === skill.file ? `${name}.md` : nameOf(from).replace(skill.folderName, name);
    // Where the disk ignores case, a change of case alone finds the folder itself.
    const isOnlyRecased =
      nameOf(from).toLowerCase() === newName.toLowerCase() &&
      !registry.workspace.list(folder).some((entry) => entry.name === newName);
    if (!isOnlyRecased) checkUnused(registry.workspace, folder, newName);
    return { kind: 'move', from, to: childPath(folder, newName) };
  });
}

function checkUnlinked(registry: Registry, skill: Skill): void {
  const link = registry
    .foldersOf(skill)
    .find((folder) =>
      registry.workspace.list(parentOf(folder)).some(({ name, isLink }) => isLink && name === nameOf(folder)),
    );
  if (link === undefined) return;
  throw new UserError(
    l10n.t(
      '{0} is a link to this skill, and a rename would break it. Remove the link, rename the skill, and link it again.',
      link,
    ),
  );
}
