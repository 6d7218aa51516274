import { createHash } from 'node:crypto';
import { hostFolderOf } from '../hosts/folders';
import type { Skill } from '../skill/skill';
import type { Config } from './config';
import type { Registry } from './registry';

/** Whether `skilldesk.yaml` chooses among this skill's versions. A host that finds the skill itself knows no shares. */
export function hasShares(registry: Registry, skill: Skill): boolean {
  return !!registry.configOf(skill).skills.get(skill.name)?.shares.size && !hostFolderOf(skill.folder);
}

/** Undefined for a version that is given none. */
export function shareOf(config: Config, { name, version }: Skill): number | undefined {
  return version && config.skills.get(name)?.shares.get(version.text);
}

/** Picks in proportion to the shares, and the same for one key in every process. */
export function pickByShare<Item extends { readonly share?: number }>(
  items: readonly Item[],
  key: string,
): Item | undefined {
  const total = items.reduce((sum, { share = 0 }) => sum + share, 0);
  let point = (createHash('sha256').update(key).digest().readUInt32BE() / 2 ** 32) * total;
  return items.find(({ share = 0 }) => (point -= share) < 0);
}
