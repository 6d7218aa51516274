import type { Similarity } from '../../matching/ranking';
import type { ChatModel, Exchange } from '../models/chat';
import { costOf, traced } from '../models/trace';
import { defaultHost } from '../../catalog/catalog';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { askToRoute, type Agent } from './agent';
import { fillArguments } from './arguments';
import { estimate } from './estimate';
import { routableSkillsOf } from './filter';
import { groupsOf, PICKERS, type Picked } from './strategies';
import type { Decision, RouteRequest, RouteResult } from './types';

/** Who decides. When it is empty, the ranking does. */
export interface Decider {
  readonly model?: ChatModel;
  /** It is its own host, and knows no strategy. */
  readonly agent?: Agent;
}

export interface RouteOptions extends Decider {
  readonly similarity?: Similarity<Skill>;
  readonly signal?: AbortSignal;
}

/** Rejects with a `ModelError` when the model gives no answer, and with the signal's reason when cancelled. */
export async function route(
  registry: Registry,
  request: RouteRequest,
  options: RouteOptions = {},
): Promise<RouteResult> {
  const { agent, signal, similarity } = options;
  const estimated = estimate(registry, { ...request, host: agent?.id ?? request.host }, similarity);
  if (agent) return { ...estimated, ...(await askToRoute(agent, registry, request, signal)) };
  const routable = routableSkillsOf(registry, estimated.host);
  if (!options.model || routable.entries.length === 0) return estimated;

  const trace: Exchange[] = [];
  const model = traced(options.model, trace);
  const { candidates, strategy } = estimated;
  const pick = await PICKERS[strategy]({ model, request, routable, candidates, signal });
  const skill = request.skipArguments ? undefined : pick.entry?.skill;
  const filled = skill && (await fillArguments(model, skill, request, signal));
  return {
    ...estimated,
    engine: 'model',
    model: model.name,
    decision: decisionOf(pick),
    place: pick.place,
    reason: pick.reason,
    removed: [...estimated.removed, ...pick.removed],
    arguments: filled,
    trace,
    ...costOf(trace),
  };
}

/** How many model requests one route makes at most, not counting retries. */
export function requestsPerRoute(registry: Registry, request: Omit<RouteRequest, 'query'>): number {
  const { entries } = routableSkillsOf(registry, request.host ?? defaultHost(registry));
  const asksForGroup = request.strategy === 'groups' && groupsOf(entries).size > 1;
  const asksForArguments = !request.skipArguments && entries.some(({ skill }) => skill.parameters);
  return [entries.length > 0, asksForGroup, asksForArguments].filter(Boolean).length;
}

function decisionOf({ entry, name }: Picked): Decision {
  if (entry) return { kind: 'skill', name: entry.name, file: entry.skill.file };
  return name === null ? { kind: 'none' } : { kind: 'unknown', name };
}
