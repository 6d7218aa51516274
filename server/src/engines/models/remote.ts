import type { Chat } from './chat';
import type { Endpoint } from './endpoint';
import { rateLimited, type WaitListener } from './limiter';

/** The model behind an HTTP endpoint. The AI SDK is loaded with the first request. */
export function remoteModel(endpoint: Endpoint, apiKey: string | undefined, onWait?: WaitListener): Chat {
  const model: Chat = {
    name: endpoint.model,
    id: `${endpoint.format} ${endpoint.baseUrl} ${endpoint.model}`,
    supportsTools: endpoint.toolCalls,
    async chat(request, options) {
      const { complete } = await import('./sdk/complete');
      return complete(endpoint, apiKey?.trim() ?? '', request, options?.signal);
    },
  };
  return rateLimited(model, onWait);
}
