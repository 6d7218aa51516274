import type { createAnthropic } from '@ai-sdk/anthropic';
import type { ChatMessage, ChatReply, ChatRequest } from '../chat';
import { parseJsonObject } from '../json';

export type SdkModel = ReturnType<ReturnType<typeof createAnthropic>>;
export type SdkRequest = Parameters<SdkModel['doGenerate']>[0];
type SdkMessage = SdkRequest['prompt'][number];
type SdkReply = Awaited<ReturnType<SdkModel['doGenerate']>>;

// Anthropic caches a prefix only on request; the other providers do so by themselves.
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: 'ephemeral' } } };

// Providers have many more words for a failure than for an ordinary end, and add to them.
const ORDINARY_END =
  /^(stop(_sequence|ped)?|end(_turn|_of_turn)?|eo[st](_token)?|(tool|function)[_-](calls?|use)|completed?|finish(ed)?|normal|null)$/i;

export function toSdkRequest(request: ChatRequest): SdkRequest {
  const { system, messages, tools, mustCallTool, maxOutputTokens } = request;
  const opening: SdkMessage[] = system
    ? [{ role: 'system', content: system, providerOptions: CACHE_UP_TO_HERE }]
    : [];
  return {
    prompt: [...opening, ...messages.map(toSdkMessage)],
    tools: tools?.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters,
    })),
    toolChoice: mustCallTool ? { type: 'required' } : undefined,
    maxOutputTokens,
  };
}

function toSdkMessage(message: ChatMessage): SdkMessage {
  const text = { type: 'text', text: message.text } as const;
  switch (message.role) {
    case 'user':
      return { role: 'user', content: [text] };
    case 'assistant': {
      const calls = (message.toolCalls ?? []).map(
        ({ id, name, input = {} }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input }) as const,
      );
      return { role: 'assistant', content: message.text ? [text, ...calls] : calls };
    }
    case 'tool': {
      const { id, name } = message.call;
      const output = { type: 'text', value: message.text } as const;
      return { role: 'tool', content: [{ type: 'tool-result', toolCallId: id, toolName: name, output }] };
    }
  }
}

export function fromSdkReply({ content, finishReason, usage }: SdkReply, latencyMs: number): ChatReply {
  const { raw, unified } = finishReason;
  // A refusal comes with an ordinary finish reason, and some servers give none at all.
  const cutBy = raw && !ORDINARY_END.test(raw) ? raw : unified === 'content-filter' ? 'refusal' : undefined;
  return {
    text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    toolCalls: content
      .filter((part) => part.type === 'tool-call')
      .map(({ toolCallId, toolName, input }) => ({
        id: toolCallId,
        name: toolName,
        input: parseJsonObject(input.trim() || '{}'),
      })),
    isCut: cutBy !== undefined,
    finishReason: cutBy,
    usage: { inputTokens: usage.inputTokens.total ?? 0, outputTokens: usage.outputTokens.total ?? 0 },
    latencyMs,
  };
}
