import type { HostId } from './ids';
import { EXTENSION_KEYS } from './keys/extensions';
import type { KeyDefinition } from './keys/key';
import { MANIFEST_NAME_KEYS, OWN_AGENT_KEYS } from './keys/own-agent';
import { STANDARD_KEYS } from './keys/standard';
import type { HostProfile } from './profile';
import { hostsWhere, PROFILES } from './profiles';

export interface SkillKey extends KeyDefinition {
  /** The hosts that read it. Empty for a key of an agent that has no profile here. */
  readonly hosts: readonly HostId[];
}

const PROFILE_KEYS = PROFILES.flatMap(({ keys = [] }) => keys.filter((key) => typeof key !== 'string'));

/** Every key that some host reads in frontmatter, the standard's first. */
export const FRONTMATTER_KEYS = byName(
  [...STANDARD_KEYS, ...EXTENSION_KEYS, ...PROFILE_KEYS],
  ({ keys = [] }, key) => key.isRequired || keys.includes(key) || keys.includes(key.name),
);

/** Every key of `manifest.json`, which only a team's own agent reads. */
export const MANIFEST_KEYS = byName(
  [
    ...MANIFEST_NAME_KEYS,
    ...STANDARD_KEYS.filter(({ name }) => ['description', 'license', 'metadata'].includes(name)),
    ...OWN_AGENT_KEYS,
  ],
  ({ kind }) => kind === 'own-agent',
);

/** Those of the hosts that read a frontmatter key. */
export function readersOf(key: string, hosts: readonly HostId[]): HostId[] {
  return hosts.filter((host) => FRONTMATTER_KEYS.get(key)?.hosts.includes(host));
}

function byName(
  keys: readonly KeyDefinition[],
  reads: (host: HostProfile, key: KeyDefinition) => boolean,
): ReadonlyMap<string, SkillKey> {
  return new Map(keys.map((key) => [key.name, { ...key, hosts: hostsWhere((host) => reads(host, key)) }]));
}
