import type { AgentId } from '../agents/ids';
import type { Chat, Exchange } from '../models/chat';
import { timeoutOf, type ModelChoice } from '../models/endpoint';
import { costOf, traced } from '../models/trace';
import { fillArguments } from './arguments';
import type { Router } from './router';
import type { Decision } from './types';

/**
 * Runs a real agent, which lists the skills and chooses by itself. `chat` is the same agent as a plain model, and
 * fills the chosen skill's contract. `base` supplies the ranking.
 */
export function agentRouter(agent: AgentId, choice: ModelChoice, chat: Chat, base: Router): Router {
  const question = { agent, model: choice.name || undefined, timeoutSeconds: timeoutOf(choice) };
  return {
    ...base,
    engine: 'agent',
    name: chat.name,
    host: agent,
    isEstimate: false,
    fillsArguments: true,
    withChat: (other) => agentRouter(agent, choice, other, base),
    countRequests: ({ skills }, { skipArguments }) =>
      !skipArguments && skills.some(({ parameters }) => parameters) ? 2 : 1,

    async route(registry, request, { signal, trace: callersTrace = [] } = {}) {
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
      callersTrace.push(exchange);
      const trace = [exchange];
      const model = traced(traced(chat, callersTrace), trace);
      const filled =
        skill && !request.skipArguments ? await fillArguments(model, skill, request, signal) : undefined;
      return {
        ...estimated,
        engine: 'agent',
        model: chat.name,
        decision: skill ? { kind: 'skill', name: name ?? skill.name, file: skill.file } : otherwise,
        arguments: filled,
        trace,
        ...costOf(trace),
      };
    },
  };
}
