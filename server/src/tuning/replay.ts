import { derived } from '../base/derived';
import { timeSlices } from '../base/time-slice';
import { catalogOf } from '../catalog/catalog';
import { rankingOn } from '../engines/routing/filter';
import type { HostId } from '../hosts/ids';
import type { Cause } from '../hosts/load-status';
import { prepareQuery } from '../matching/query';
import { derivedFrom } from '../project/derived';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import type { LoggedRequest } from '../usage/history';
import { nameToday } from './impact';

const USER_ONLY = new Set<Cause>(['model-invocation-disabled', 'implicit-invocation-off']);

/** A logged request that the offline ranking sends elsewhere than in the baseline. Null is no skill. */
export interface LoggedMove {
  readonly query: string;
  readonly from: string | null;
  readonly to: string | null;
  /** Towards or away from the skill that the agent loaded, or that the user then called by name. */
  readonly effect: 'better' | 'worse' | 'unknown';
}

/** Worst first. Lets the event loop run while it works. */
export async function replay(
  requests: readonly LoggedRequest[],
  baseline: Registry,
  today: Registry,
  host: HostId,
): Promise<LoggedMove[]> {
  const moves: LoggedMove[] = [];
  const pause = timeSlices();
  for (const request of requests) {
    const from = nameToday(today, reachedBy(request, baseline, host));
    const to = reachedBy(request, today, host)?.name ?? null;
    const wanted = request.uses[0]?.name ?? request.typedNext;
    const effect = to === wanted ? 'better' : from === wanted ? 'worse' : 'unknown';
    if (from !== to) moves.push({ query: request.query, from, to, effect });
    await pause();
  }
  return ['worse', 'better', 'unknown'].flatMap((effect) => moves.filter((move) => move.effect === effect));
}

/** The ranking's host may list a skill that the request's own host hides from its model. */
function reachedBy(request: LoggedRequest, registry: Registry, host: HostId): Skill | undefined {
  const winner = estimatesIn(registry, host)(request);
  return winner && isUserOnly(registry, request.host, winner.name) ? undefined : winner;
}

/** Whether the skill is set to be called only by name. */
export function isUserOnly(registry: Registry, host: HostId, name: string): boolean {
  return userOnlyIn(registry, host).has(name);
}

const userOnlyIn = derivedFrom('skills', (registry, host: HostId) => {
  const hidden = catalogOf(registry, host).absent.filter(({ loading }) => USER_ONLY.has(loading.cause));
  return new Set(hidden.map(({ skill }) => skill.name));
});

/** Where the offline ranking sends a logged request. */
export const estimatesIn = derivedFrom('skills', (registry, host: HostId) => {
  const { ranker, options } = rankingOn(registry, host);
  return derived((request: LoggedRequest) => ranker.winner(queryOf(request), options));
});

export function firmEstimateOf(registry: Registry, host: HostId, request: LoggedRequest): Skill | undefined {
  const { ranker, options } = rankingOn(registry, host);
  const winner = estimatesIn(registry, host)(request);
  return ranker.confidence(queryOf(request), winner, options) === 'firm' ? winner : undefined;
}

const queryOf = derived(({ query }: LoggedRequest) => prepareQuery(query));
