import { notification, request } from './message';

export interface SkillSummary {
  /** Of the skill's file; its identity in every message. */
  readonly uri: string;
  readonly folderUri: string;
  readonly name: string;
  readonly title?: string;
  readonly description: string;
  readonly version?: string;
  readonly group?: string;
  readonly shape: 'instruction' | 'executable' | 'composite';
  readonly scope: 'project' | 'user';
  readonly enabled: boolean;
  readonly isLoose: boolean;
  readonly hosts: readonly string[];
  /** One sentence for each target host that does not load the skill, or prefers a namesake. */
  readonly dropped: readonly string[];
  readonly shadowed: readonly string[];
  readonly errors: number;
  readonly warnings: number;
}

export const listSkills = request<null, SkillSummary[]>('listSkills');

/** Reads the whole workspace again, and answers when that is done. */
export const rescan = request<null, null>('rescan');

export interface RegistryTotals {
  readonly skills: number;
  readonly errors: number;
  readonly warnings: number;
}

/** Sent once the skills and their findings have settled after a change. */
export const registryChanged = notification<RegistryTotals>('registryChanged');

/** Sent at once when any skill's text changes, for views that follow typing. */
export const skillsEdited = notification<null>('skillsEdited');
