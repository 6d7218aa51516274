import type { Skill } from '../skill';
import { leadsOutside, readWithin } from '../../base/confined';
import { refused } from '../../base/disk';
import { childPath } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { EntryKind, Workspace } from '../../base/workspace';

export const PROMPT_FILE = 'prompt.md';
export const CASE_FILE = 'case.yaml';
export const CRITERIA_FILE = /^(criteria|rubric|checklist)\.(json|ya?ml)$/;
export const TEST_FOLDER = /^(tests?|evals?|evaluations?)$/;
/** A blank case to copy from. Without the underscore, it may be a case about templates. */
export const TEMPLATE = /^_(template|example|sample)s?(\.|$)/i;
// Inputs and outputs of tests, which may hold whole skills with tests of their own.
export const MATERIAL_FOLDER =
  /^(\.|__|iteration-)|^(node_modules|_?fixtures?|files|(test)?data|results?|outputs?)$/;

/** Where test files may be read: in the project, and in a skill's folder, which may be a link out of it. */
export type Confines = Pick<Skill, 'boundary' | 'folder'>;

/** Undefined for a folder that can be searched. */
export function closedFolder(
  workspace: Workspace,
  confines: Confines,
  folder: string,
): SourceFile | undefined {
  if (leadsOutside(workspace, confines.boundary, confines.folder, folder))
    return refused(folder, 'outside-project');
  if (workspace.list(folder).length > 0) return undefined;
  return workspace.isClosed?.(folder) ? refused(folder, 'closed-folder') : workspace.read(folder);
}

export function readConfined(workspace: Workspace, confines: Confines, path: string): SourceFile | undefined {
  return readWithin(workspace, confines.boundary, confines.folder, path);
}

/** A broken link counts as either kind. A folder outside the project has no entries. */
export function entriesIn(
  workspace: Workspace,
  confines: Confines,
  folder: string,
  kind: EntryKind,
): string[] {
  if (leadsOutside(workspace, confines.boundary, confines.folder, folder)) return [];
  return workspace
    .list(folder)
    .filter((entry) => entry.kind === kind || entry.isBroken)
    .map(({ name }) => childPath(folder, name));
}
