import type { Chat, Exchange } from '../models/chat';
import { costOf, traced } from '../models/trace';
import { defaultHost } from '../../catalog/catalog';
import { fillArguments } from './arguments';
import { routableSkillsOf } from './filter';
import { groupsOf, PICKERS, type Picked } from './strategies';
import type { Router } from './router';
import type { Decision } from './types';
import { shortNameOf } from '../../hosts/load-status';

/** Lets a chat model choose from the host's listing. `base` supplies the ranking. */
export function chatRouter(chat: Chat, base: Router): Router {
  return {
    ...base,
    engine: 'model',
    name: chat.name,
    isEstimate: false,
    fillsArguments: true,
    withChat: (other) => chatRouter(other, base),

    async route(registry, request, { signal, trace: callersTrace = [] } = {}) {
      const estimated = await base.route(registry, request, { signal });
      const routable = routableSkillsOf(registry, estimated.host, request.plugin);
      if (routable.entries.length === 0) return estimated;

      const trace: Exchange[] = [];
      const model = traced(traced(chat, callersTrace), trace);
      const { candidates, strategy } = estimated;
      const pick = await PICKERS[strategy]({ model, request, routable, candidates, signal });
      const skill = request.skipArguments ? undefined : pick.entry?.skill;
      const filled = skill && (await fillArguments(model, skill, request, signal));
      return {
        ...estimated,
        engine: 'model',
        model: chat.name,
        decision: decisionOf(pick),
        place: pick.place,
        reason: pick.reason,
        removed: [...estimated.removed, ...pick.removed],
        arguments: filled,
        trace,
        ...costOf(trace),
      };
    },

    countRequests(registry, request) {
      const { entries } = routableSkillsOf(registry, request.host ?? defaultHost(registry), request.plugin);
      const asksForGroup = request.strategy === 'groups' && groupsOf(entries).size > 1;
      const asksForArguments = !request.skipArguments && entries.some(({ skill }) => skill.parameters);
      return [entries.length > 0, asksForGroup, asksForArguments].filter(Boolean).length;
    },
  };
}

function decisionOf({ entry, name }: Picked): Decision {
  if (entry) return { kind: 'skill', name: shortNameOf(entry), file: entry.skill.file };
  return name === null ? { kind: 'none' } : { kind: 'unknown', name };
}
