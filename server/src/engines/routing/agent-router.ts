import { HOSTS } from '../../hosts/profiles';
import type { AgentId } from '../agents/ids';
import type { Exchange } from '../models/chat';
import { timeoutOf, type ModelChoice } from '../models/endpoint';
import type { Router } from './router';
import type { Decision } from './types';

/** Runs a real agent, which lists the skills and chooses by itself. `base` supplies the ranking. */
export function agentRouter(agent: AgentId, choice: ModelChoice, base: Router): Router {
  const { label } = HOSTS[agent];
  const displayName = choice.name ? `${label} (${choice.name})` : label;
  const question = { agent, model: choice.name || undefined, timeoutSeconds: timeoutOf(choice) };
  return {
    ...base,
    engine: 'agent',
    name: displayName,
    host: agent,
    isEstimate: false,
    countRequests: () => 1,

    async route(registry, request, { signal, trace } = {}) {
      const estimated = await base.route(registry, { ...request, host: agent }, { signal });
      const { askAgent } = await import('../agents/ask');
      const { query, history, plugin } = request;
      const answer = await askAgent({ ...question, registry, query, history, plugin, signal });
      const { skill, name, prompt, transcript, milliseconds: latencyMs } = answer;
      const otherwise: Decision = name === undefined ? { kind: 'none' } : { kind: 'unknown', name };
      const usage = { inputTokens: 0, outputTokens: 0 };
      const exchange: Exchange = {
        request: { messages: [{ role: 'user', text: prompt }] },
        reply: { text: transcript, toolCalls: [], isCut: false, usage, latencyMs },
      };
      trace?.push(exchange);
      return {
        ...estimated,
        engine: 'agent',
        model: displayName,
        decision: skill ? { kind: 'skill', name: name ?? skill.name, file: skill.file } : otherwise,
        trace: [exchange],
        latencyMs,
      };
    },
  };
}
