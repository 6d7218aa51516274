import type { Skill } from '../../skill/skill';
import { renderBullets } from '../listing';
import { dropped, loaded, type LoadStatus } from '../load-status';
import { declaredText, frontmatterFault } from '../parsers/fields';
import type { HostProfile } from '../profile';

// Hosts whose documentation gives folders and required keys, but no parser, depth, listing or budget.

const COMMON = {
  kind: 'product',
  version: '2026-12-26',
  isMeasured: false,
  isLateAddition: true,
  precedence: 'unknown',
  listsDescriptions: true,
  load,
  render: renderBullets,
} as const;

const ANY_DEPTH = { minDepth: 1, maxDepth: Infinity };

export const antigravity: HostProfile<'antigravity'> = {
  ...COMMON,
  id: 'antigravity',
  label: 'Antigravity',
  search: {
    projectFolders: ['.agents/skills', '.agent/skills'],
    userFolders: ['.gemini/config/skills', '.gemini/antigravity/skills', '.gemini/antigravity-cli/skills'],
    ...ANY_DEPTH,
  },
};

export const kiro: HostProfile<'kiro'> = {
  ...COMMON,
  id: 'kiro',
  label: 'Kiro',
  search: { projectFolders: ['.kiro/skills'], userFolders: ['.kiro/skills'], ...ANY_DEPTH },
  precedence: 'project',
  load: (skill) =>
    (frontmatterFault(skill) ?? declaredText(skill, 'name')) ? load(skill) : dropped('no-name'),
};

/** It reads `.agents/skills` only once a setting is switched on. */
export const trae: HostProfile<'trae'> = {
  ...COMMON,
  id: 'trae',
  label: 'Trae',
  search: {
    projectFolders: ['.trae/skills'],
    userFolders: ['.trae/skills', '.trae-cn/skills'],
    ...ANY_DEPTH,
  },
};

function load(skill: Skill): LoadStatus {
  const description = declaredText(skill, 'description');
  if (!description) return frontmatterFault(skill) ?? dropped('no-description');
  return loaded(declaredText(skill, 'name') || skill.folderName, description);
}
