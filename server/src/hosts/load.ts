import { SKILL_FILE } from '../skill/read';
import { derived } from '../base/derived';
import type { Shipment } from '../skill/plugins/plugin';
import type { Skill } from '../skill/skill';
import { nameOf } from '../base/paths';
import type { HostId } from './ids';
import { dropped, notFound, type LoadStatus } from './load-status';
import { HOSTS } from './profiles';

/** What the host makes of the skill's file, supposing that the folder lies where the host looks. */
export const loadAs = derived((skill: Skill, host: HostId) => load(skill, host));

export function load(skill: Skill, host: HostId, shipment?: Shipment): LoadStatus {
  if (HOSTS[host].kind === 'product' && shipment?.kind !== 'command') {
    if (!skill.markdown) return notFound('no-skill-file');
    if (skill.isLoose) return notFound('loose-file');
    if (nameOf(skill.file) !== SKILL_FILE) return notFound('file-name');
  }
  const { fault } = skill.source;
  // A host's own parser would be as slow as ours on frontmatter that is past our limits.
  const isPastLimit =
    HOSTS[host].isMeasured && skill.markdown?.frontmatter?.faults.some(({ code }) => code === 'LIMIT');
  if (isPastLimit || (fault && fault !== 'not-utf8')) return dropped('unreadable');
  return (shipment && HOSTS[host].plugins?.load?.(skill, shipment)) ?? HOSTS[host].load(skill);
}
