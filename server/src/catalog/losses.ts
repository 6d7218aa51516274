import * as l10n from '@vscode/l10n';
import type { HostId } from '../hosts/ids';
import type { LoadStatus } from '../hosts/load-status';
import { HOSTS } from '../hosts/profiles';
import { describeAbsence, describeFallback } from '../hosts/sentences';
import { pluginOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import { installedStatusOf, loadStatusOf } from './placement';

/** What a target host makes of the skill as it is meant to be installed: with its plugin, or else alone. */
export function targetStatusOf(registry: Registry, skill: Skill, host: HostId): LoadStatus {
  return (pluginOf(registry, skill) ? installedStatusOf : loadStatusOf)(registry, skill, host);
}

/** The default listing holds every skill that Skilldesk can read, so a pick there could hide that no target host can. */
export function whyUnloadable(registry: Registry, skill: Skill): string | undefined {
  const lossIn = (host: HostId): string | undefined => whyLost(host, targetStatusOf(registry, skill, host));
  const programs = registry.targetsOf(skill).filter((host) => HOSTS[host].kind !== 'standard');
  const reason = programs[0] && programs.every(lossIn) && lossIn(programs[0]);
  if (!reason) return undefined;
  return l10n.t(
    'No target host shows its model the description of "{0}". {1} Correct that first.',
    skill.name,
    reason,
  );
}

/** Undefined also for a skill that is hidden on purpose. */
function whyLost(host: HostId, loading: LoadStatus): string | undefined {
  if (loading.status === 'loaded') return loading.fallback && describeFallback(host, loading.fallback);
  const isMeant = loading.status === 'hidden' && loading.cause !== 'no-description';
  return isMeant ? undefined : describeAbsence(host, loading);
}
