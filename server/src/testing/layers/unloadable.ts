import * as l10n from '@vscode/l10n';
import { loadStatusOf } from '../../catalog/placement';
import type { HostId } from '../../hosts/ids';
import type { LoadStatus } from '../../hosts/load-status';
import { describeAbsence, describeFallback } from '../../hosts/sentences';
import { programsAmong } from '../../rules/consequence';
import type { Skill } from '../../skill/skill';
import type { Attempt } from '../attempt';
import type { Outcome } from '../result';

/** The default listing holds every skill that Skilldesk can read, so a pass there could hide that no target host can. */
export function failIfUnloadable({ context }: Attempt, skill: Skill): Outcome | undefined {
  const { registry, options, engines } = context;
  if (options.host ?? engines.router.host) return undefined;
  const programs = programsAmong(registry.targetsOf(skill));
  const reasons = programs.map((host) => whyLost(host, loadStatusOf(registry, skill, host)));
  if (!reasons[0] || reasons.includes(undefined)) return undefined;
  const message = l10n.t(
    'No target host shows its model the description of "{0}". {1} Correct the errors in that skill.',
    skill.name,
    reasons[0],
  );
  return { status: 'failed', message, routing: { choices: [null], chosen: null } };
}

/** Undefined also for a skill that is hidden on purpose. */
function whyLost(host: HostId, loading: LoadStatus): string | undefined {
  if (loading.status === 'loaded') return loading.fallback && describeFallback(host, loading.fallback);
  const isMeant = loading.status === 'hidden' && loading.cause !== 'no-description';
  return isMeant ? undefined : describeAbsence(host, loading);
}
