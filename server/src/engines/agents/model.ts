import { HOSTS } from '../../hosts/profiles';
import type { Chat } from '../models/chat';
import { timeoutOf, type ModelChoice } from '../models/endpoint';
import type { AgentId } from './ids';

/** An installed agent as a chat model without tools. The code that starts it is loaded with the first request. */
export function agentModel(agent: AgentId, choice: ModelChoice): Chat {
  const { label } = HOSTS[agent];
  const model = choice.name || undefined;
  const name = model ? `${label} (${model})` : label;
  return {
    name,
    id: `${agent} ${model ?? ''}`,
    supportsTools: false,
    async chat(request, options) {
      const { chatWithAgent } = await import('./chat');
      return chatWithAgent(
        { agent, model, name, timeoutSeconds: timeoutOf(choice) },
        request,
        options?.signal,
      );
    },
  };
}
