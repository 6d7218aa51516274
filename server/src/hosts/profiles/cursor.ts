import { renderBullets } from '../listing';
import { hidden, loaded } from '../load-status';
import type { HostProfile } from '../profile';
import { declaredText } from '../parsers/fields';

const FOLDERS = ['.agents/skills', '.cursor/skills', '.claude/skills', '.codex/skills'];

/** Closed source: only folders and keys are documented, so nothing is said to be dropped or cut. */
export const cursor: HostProfile<'cursor'> = {
  id: 'cursor',
  kind: 'product',
  label: 'Cursor',
  version: '2026-12-25',
  isMeasured: false,
  keys: ['disable-model-invocation', 'paths', 'globs', 'icon', 'color'],
  search: {
    projectFolders: FOLDERS,
    userFolders: FOLDERS,
    minDepth: 1,
    maxDepth: Infinity,
  },
  precedence: 'unknown',
  listsDescriptions: true,
  load(skill) {
    const description = declaredText(skill, 'description');
    return declaredText(skill, 'disable-model-invocation') === 'true'
      ? hidden(skill.folderName, description, 'model-invocation-disabled')
      : loaded(skill.folderName, description);
  },
  render: renderBullets,
};
