import type { SkillInfo } from '../../api/skills';
import { notification, request, type WithUri } from './message';

/** `uri` is the skill's identity in every message. */
export interface SkillSummary extends WithUri<Omit<SkillInfo, 'folder'>> {
  readonly folderUri: string;
  readonly errors: number;
  readonly warnings: number;
  /** Once the logs have been read, if they hold any data. */
  readonly uses?: { readonly count: number; readonly text: string };
}

export const listSkills = request<null, SkillSummary[]>('listSkills');

/** Of plugins. */
export const listCommands = request<null, SkillSummary[]>('listCommands');

/** Reads the whole workspace again, and answers when that is done. */
export const rescan = request<null, void>('rescan');

export interface RegistryTotals {
  readonly skills: number;
  readonly errors: number;
  readonly warnings: number;
  /** The fixtures, templates, examples and archived copies, if there are any. */
  readonly leftOut?: { readonly count: number; readonly firstUri: string };
}

/** Sent once the skills and their findings have settled after a change. */
export const registryChanged = notification<RegistryTotals>('registryChanged');

/** Sent at once when any skill's text changes, for views that follow typing. */
export const skillsEdited = notification<null>('skillsEdited');
