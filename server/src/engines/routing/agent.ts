import { isAgentId, type AgentId } from '../agents/ids';
import { HOSTS } from '../../hosts/profiles';
import { timeoutOf, type ModelChoice } from '../models/endpoint';
import type { Registry } from '../../project/registry';
import type { Decision, RouteRequest, RouteResult } from './types';

/** A real agent's program, which lists the skills and chooses among them by itself. */
export interface Agent {
  readonly id: AgentId;
  /** For display. */
  readonly name: string;
  readonly model: string | undefined;
  readonly timeoutSeconds: number;
}

/** Undefined when the provider is not an agent. */
export function agentOf(choice: ModelChoice = {}): Agent | undefined {
  const { provider: id, name } = choice;
  if (!isAgentId(id)) return undefined;
  const { label } = HOSTS[id];
  return {
    id,
    name: name ? `${label} (${name})` : label,
    model: name || undefined,
    timeoutSeconds: timeoutOf(choice),
  };
}

/** What an agent's answer puts in place of the estimate's. */
export async function askToRoute(
  agent: Agent,
  registry: Registry,
  { query, history }: RouteRequest,
  signal: AbortSignal | undefined,
): Promise<Pick<RouteResult, 'engine' | 'model' | 'decision' | 'trace' | 'latencyMs'>> {
  const { askAgent } = await import('../agents/ask');
  const question = { agent: agent.id, model: agent.model, timeoutMs: agent.timeoutSeconds * 1000 };
  const answer = await askAgent({ ...question, registry, query, history, signal });
  const { skill, name, prompt, transcript, milliseconds: latencyMs } = answer;
  const otherwise: Decision = name === undefined ? { kind: 'none' } : { kind: 'unknown', name };
  const usage = { inputTokens: 0, outputTokens: 0 };
  return {
    engine: 'agent',
    model: agent.name,
    decision: skill ? { kind: 'skill', name: name ?? skill.name, file: skill.file } : otherwise,
    trace: [
      {
        request: { messages: [{ role: 'user', text: prompt }] },
        reply: { text: transcript, toolCalls: [], isCut: false, usage, latencyMs },
      },
    ],
    latencyMs,
  };
}
