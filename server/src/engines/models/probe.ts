import { arrayAt, parseJsonObject, stringAt } from '../../formats/values';
import type { Chat, ChatRequest } from './chat';
import type { Endpoint } from './endpoint';
import { ModelError } from './errors';
import { transportTo } from './network';

const LIST_TIMEOUT_MS = 10_000;

const GREETING: ChatRequest = { messages: [{ role: 'user', text: 'Say that you are ready.' }] };
const READY_TOOL = {
  name: 'ready',
  description: 'Say that you are ready.',
  parameters: { type: 'object', properties: { ready: { type: 'boolean' } }, required: ['ready'] },
};

/** Rejects with a `ModelError` when the model does not answer at all. */
export async function canCallTools(model: Chat, signal: AbortSignal): Promise<boolean> {
  try {
    const reply = await model.chat({ ...GREETING, tools: [READY_TOOL], mustCallTool: true }, { signal });
    return reply.toolCalls.length > 0;
  } catch (error) {
    if (!(error instanceof ModelError && ['no-tools', 'refused'].includes(error.kind))) throw error;
    await model.chat(GREETING, { signal });
    return false;
  }
}

/** Only a help in choosing, so any failure gives an empty list. The AI SDK has no call for this. */
export async function modelsAt(
  { format, baseUrl }: Pick<Endpoint, 'format' | 'baseUrl'>,
  apiKey = '',
  timeoutMs = LIST_TIMEOUT_MS,
): Promise<string[]> {
  const headers: Record<string, string> =
    format === 'anthropic'
      ? { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' }
      : { ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const signal = AbortSignal.timeout(timeoutMs);
  const { baseURL, fetch } = transportTo(baseUrl, apiKey);
  const text = await fetch(`${baseURL}/models`, { headers, signal })
    .then((response) => response.text())
    .catch(() => '');
  return arrayAt(parseJsonObject(text), 'data').flatMap((model) => stringAt(model, 'id') || []);
}
