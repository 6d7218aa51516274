import type { PackResult } from '../../api/pack';
import { request } from './message';

export type { PackResult };

/** For a folder or a zip. The result is plain text. */
export const inspectPath = request<{ readonly uri: string }, string>('inspect');

/** Without `zipUri`, it only checks. */
export const packSkill = request<{ readonly folderUri: string; readonly zipUri?: string }, PackResult>(
  'pack',
);
