import type { Skill } from '../../skill/skill';
import type { FileChange } from '../../base/change';
import { childPath, parentOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';

/** Undefined when the folder is not the skill's to rename, or the name is taken. `name` must be a standard one. */
export function renameFolder(workspace: Workspace, skill: Skill, name: string): FileChange | undefined {
  const parent = parentOf(skill.folder);
  if (
    skill.isLoose ||
    skill.folder === skill.boundary ||
    workspace.list(parent).some((entry) => entry.name === name)
  )
    return undefined;
  return { kind: 'move', from: skill.folder, to: childPath(parent, name) };
}
