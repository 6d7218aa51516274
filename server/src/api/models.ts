import { aborted } from 'node:util';
import { agentModel } from '../engines/agents/model';
import { agentOf } from '../engines/engines';
import { endpointOf, timeoutOf } from '../engines/models/endpoint';
import { ModelError } from '../engines/models/errors';
import { failureKindOf } from '../engines/models/failures';
import { rateLimited, type WaitListener } from '../engines/models/limiter';
import { forgetQuirks } from '../engines/models/quirks';
import { remoteModel } from '../engines/models/remote';
import { labelHosts, type HostLabel } from './catalog';
import type { Chat, ChatReply, ChatRequest, FailureKind, ModelChoice } from './types';

export { agentOf, enginesOf } from '../engines/engines';
export { clearModelCache } from '../engines/models/cache';
export { embedderOf } from '../engines/models/embeddings/embeddings';
export { addressOf, isModelChosen, normalBaseUrl } from '../engines/models/endpoint';
export { runningServers, type LocalServer } from '../engines/models/local';
export { canCallTools, modelsAt } from '../engines/models/probe';

export interface ChatFailure {
  readonly kind?: FailureKind;
  readonly detail: string;
}

/** For testing a connection: what was learnt about the endpoint is forgotten. */
export async function chatToTest(
  choice: ModelChoice,
  apiKey: string | undefined,
  onWait?: WaitListener,
): Promise<Chat> {
  const agent = agentOf(choice);
  if (agent) return agentModel(agent, choice);
  const endpoint = endpointOf(choice);
  await forgetQuirks(endpoint);
  return remoteModel(endpoint, apiKey, onWait);
}

/** A model that only the caller can reach, with the time limit and the errors of any other. */
export function delegatedChat(
  choice: ModelChoice,
  ask: (request: ChatRequest, signal: AbortSignal) => Promise<ChatReply | ChatFailure>,
  onWait?: WaitListener,
): Chat {
  const { provider, name = '', toolCalls = true } = choice;
  const timeoutSeconds = timeoutOf(choice);
  const model: Chat = {
    name,
    id: `${provider} ${name}`,
    supportsTools: toolCalls,
    async chat(request, { signal } = {}) {
      const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
      const either = signal ? AbortSignal.any([signal, timeout]) : timeout;
      const asking = ask(request, either);
      // The model may ignore being cancelled.
      const reply = await Promise.race([asking, aborted(either, asking)]);
      signal?.throwIfAborted();
      if (timeout.aborted || !reply) throw new ModelError('timeout', name, `${timeoutSeconds} s`);
      if (!('detail' in reply)) return reply;
      throw new ModelError(reply.kind ?? failureKindOf(undefined, reply.detail), name, reply.detail);
    },
  };
  return rateLimited(model, onWait);
}

export async function installedAgents(): Promise<HostLabel[]> {
  return labelHosts(await (await import('../engines/agents/ask')).installedAgents());
}

/** Rejects when the embedding model does not answer. */
export async function probeEmbedder(choice: ModelChoice, apiKey: string, signal: AbortSignal): Promise<void> {
  const { requestVectors } = await import('../engines/models/embeddings/request');
  await requestVectors(endpointOf(choice), apiKey, ['Are you there?'], signal);
}
