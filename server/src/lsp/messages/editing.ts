import type { SkillPlan } from '../../api/editing';
import { request } from './message';

export type { SkillPlan };

export interface NewSkill extends SkillPlan {
  /** The folder that will hold the skill's own. */
  readonly folderUri: string;
}

/** Folders that a new skill could go in, the likeliest first, with how many skills each holds. */
export const listSkillFolders = request<null, { uri: string; skills: number }[]>('listSkillFolders');

/** Why the name cannot be used, or null if it can. */
export const checkNewSkillName = request<NewSkill, string | null>('checkNewSkillName');

/** The files to create, `SKILL.md` first. */
export const scaffoldSkill = request<NewSkill, { uri: string; text: string }[]>('scaffoldSkill');

/** Writes a file that the user has named, whole or not at all. */
export const writeFile = request<{ uri: string; text: string }, void>('writeFile');
