import type { Config } from '../../project/config';
import { likeliestMeant } from '../../project/likeliest-meant';
import { pickByShare, shareOf } from '../../project/shares';
import type { Version } from './version';

/** The last good version in one place, and the last good configuration there. */
export interface Offer {
  readonly version: Version;
  readonly config: Config;
}

/** What is being served, by the skill's name. An edit makes a new one. */
export type Release = ReadonlyMap<string, readonly Offer[]>;

/** The version for a session, which keeps the one that it `held` until that is withdrawn. */
export function chooseVersion(
  offers: readonly Offer[],
  session: string,
  held?: Version,
): Version | undefined {
  if (held && offers.some((offer) => stillOffers(offer, held))) return held;
  const shared = offers.map(({ version, config }) => ({ version, share: shareOf(config, version.skill) }));
  const enabled = shared.filter(({ version, share }) => version.skill.enabled && share !== 0);
  const [first] = enabled;
  // A disabled skill can still be a step of a workflow.
  if (!first) return shared.find(({ share }) => share !== 0)?.version;
  if (enabled.length === 1) return first.version;
  const picked = pickByShare(enabled, `${first.version.skill.name} ${session}`);
  if (picked) return picked.version;
  const skills = enabled.map(({ version }) => version.skill);
  const [meant] = likeliestMeant(skills, first.version.skill.boundary);
  return enabled.find(({ version }) => version.skill === meant)?.version;
}

function stillOffers({ version: { skill }, config }: Offer, held: Version): boolean {
  return (
    skill.file === held.skill.file &&
    skill.enabled === held.skill.enabled &&
    shareOf(config, held.skill) !== 0
  );
}
