import type { PackResult } from '../../api/pack';
import { request } from './message';

/** For a folder or a zip. The result is plain text. */
export const inspectPath = request<{ readonly uri: string }, string>('inspect');

export const packSkill = request<{ readonly folderUri: string; readonly zipUri: string }, PackResult>('pack');
