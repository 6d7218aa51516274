import { EXTENSION_KEYS } from './keys/extensions';
import type { SkillKey } from './keys/key';
import { MANIFEST_NAME_KEYS, OWN_AGENT_KEYS } from './keys/own-agent';
import { STANDARD_KEYS } from './keys/standard';

export type { SkillKey } from './keys/key';
export { STANDARD_KEYS };

/** Every key that some host reads in frontmatter, the standard's first. */
export const FRONTMATTER_KEYS = byName([...STANDARD_KEYS, ...EXTENSION_KEYS, ...OWN_AGENT_KEYS]);

/** Every key of `manifest.json`, which only a team's own agent reads. */
export const MANIFEST_KEYS = byName([
  ...MANIFEST_NAME_KEYS,
  ...STANDARD_KEYS.filter(({ name }) => ['description', 'license', 'metadata'].includes(name)).map(
    (key): SkillKey => ({ ...key, hosts: ['custom'] }),
  ),
  ...OWN_AGENT_KEYS,
]);

function byName(keys: readonly SkillKey[]): ReadonlyMap<string, SkillKey> {
  return new Map(keys.map((key) => [key.name, key]));
}
