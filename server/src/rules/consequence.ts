import * as l10n from '@vscode/l10n';
import type { HostId } from '../hosts/ids';
import type { Cause, LoadStatus } from '../hosts/load-status';
import { HOSTS } from '../hosts/profiles';
import { loadStatusOf } from '../catalog/placement';
import type { Context, Problem } from './rule';

/**
 * A problem's message and level: what is wrong, which target hosts are affected by one of the causes, and
 * what to do. It is an error if any is, and otherwise says `harmless` at the level `otherwise`.
 */
export function verdict(
  context: Context,
  causes: readonly Cause[],
  { wrong, remedy, harmless = '', otherwise = 'warning' }: Wording,
): Pick<Problem, 'message' | 'severity'> {
  const harm = consequenceOf(context, causes);
  return { severity: harm ? 'error' : otherwise, message: sentences(wrong, harm || harmless, remedy) };
}

interface Wording {
  readonly wrong: string;
  readonly remedy: string;
  readonly harmless?: string;
  readonly otherwise?: Problem['severity'];
}

/** A target host that does not load the skill as its author meant. */
interface LoadProblem {
  readonly host: HostId;
  readonly status: LoadStatus['status'];
  readonly cause: Cause;
}

export function loadProblemsOf({ registry, skill, hosts }: Context): LoadProblem[] {
  return programsAmong(hosts).flatMap((host) => {
    const loading = loadStatusOf(registry, skill, host);
    const cause = loading.status === 'loaded' ? loading.fallback : loading.cause;
    return cause ? [{ host, status: loading.status, cause }] : [];
  });
}

/** Empty when no target host is affected by any of the causes. */
export function consequenceOf(context: Context, causes: readonly Cause[]): string {
  const problems = loadProblemsOf(context).filter(({ cause }) => causes.includes(cause));
  const affected = (status: LoadStatus['status']): HostId[] =>
    problems.filter((problem) => problem.status === status).map(({ host }) => host);
  const say = (hosts: HostId[], sentence: (who: string, isOne: boolean) => string): string =>
    hosts.length > 0 ? sentence(labelsOf(hosts), hosts.length === 1) : '';
  return sentences(
    say(affected('not-found'), (who, isOne) =>
      isOne ? l10n.t('{0} does not find this skill.', who) : l10n.t('{0} do not find this skill.', who),
    ),
    say(affected('dropped'), (who, isOne) =>
      isOne ? l10n.t('{0} drops this skill.', who) : l10n.t('{0} drop this skill.', who),
    ),
    say(affected('hidden'), (who) => l10n.t('In {0}, the model is not told of it.', who)),
    say(affected('loaded'), (who) =>
      l10n.t('In {0}, the first line of the text becomes the description.', who),
    ),
  );
}

/** The standard is a document, which neither loads nor drops anything. */
export function programsAmong(hosts: readonly HostId[]): HostId[] {
  return hosts.filter((host) => HOSTS[host].kind !== 'standard');
}

/** A team's own agent is not bound by the standard, or by what other hosts do. */
export function isForOwnAgentOnly({ hosts }: Context): boolean {
  return hosts.every((host) => HOSTS[host].kind === 'own-agent');
}

export function labelsOf(hosts: readonly HostId[]): string {
  return listOf(hosts.map((host) => HOSTS[host].label));
}

export function listOf(items: readonly string[]): string {
  const last = items.at(-1) ?? '';
  return items.length > 1 ? l10n.t('{0} and {1}', items.slice(0, -1).join(', '), last) : last;
}

export function sentences(...parts: readonly (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(' ');
}

export function shortList(items: readonly string[], limit: number, separator = ', '): string {
  return (items.length > limit ? [...items.slice(0, limit), '…'] : items).join(separator);
}
