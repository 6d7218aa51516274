import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import type { Location } from '../base/source';
import { editedFile, type EditedFile } from '../editing/file';
import { filesInOtherEncodings } from '../editing/mentions';
import { referenceAt, referencesTo, type SkillReference } from '../editing/references';
import { renameSkill } from '../editing/rename';
import { placesForSkill } from '../editing/scaffold/places';
import { checkNewSkill, scaffold, type SkillPlan } from '../editing/scaffold/scaffold';
import { findSkills } from '../editing/symbols';
import { locateField } from '../skill/skill';
import type { Project } from './project';

export { complete, type Completion } from '../editing/complete';
export { definitionAt, hoverAt } from '../editing/lookup';
export { withoutMarkup } from '../editing/markup';
export { withMovesFirst } from '../editing/rename';
export { outlineOf, type OutlineItem } from '../editing/symbols';
export { referenceAt, type EditedFile, type SkillPlan };

/** Undefined for a file that has nothing to do with skills. */
export function openFile({ registry }: Project, path: string): EditedFile | undefined {
  return editedFile(registry, path);
}

export function referencesAt(file: EditedFile, offset: number): SkillReference[] | undefined {
  const target = referenceAt(file, offset)?.target;
  return target && referencesTo(file.registry, target);
}

/** `skipped` are the files that may hold the old name, but are not UTF-8. */
export function renameAt(
  file: EditedFile,
  offset: number,
  name: string,
): { changes: FileChange[]; skipped: string[] } | undefined {
  const target = referenceAt(file, offset)?.target;
  if (!target) return undefined;
  const changes = renameSkill(file.registry, target, name.trim());
  return { changes, skipped: filesInOtherEncodings(file.registry, target) };
}

export function findSymbols(
  { registry }: Project,
  query: string,
): { name: string; container?: string; location: Location }[] {
  return findSkills(registry, query).map((skill) => ({
    name: skill.name,
    container: skill.title ?? skill.group,
    location: locateField(skill, 'name'),
  }));
}

export function foldersForNewSkill({ registry }: Project): ReturnType<typeof placesForSkill> {
  return placesForSkill(registry);
}

/** Why the skill cannot be created under that name; undefined if it can. */
export function objectionToName({ registry }: Project, folder: string, plan: SkillPlan): string | undefined {
  try {
    checkNewSkill(registry, folder, plan);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

export function newSkill(
  { registry }: Project,
  folder: string,
  plan: SkillPlan,
): ReturnType<typeof scaffold> {
  return scaffold(registry, folder, plan);
}
