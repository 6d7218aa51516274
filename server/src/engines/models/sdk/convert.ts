import type { createAnthropic } from '@ai-sdk/anthropic';
import type { JsonObject } from '../../../formats/node';
import { parseJsonObject } from '../../../formats/values';
import type { ChatMessage, ChatReply, ChatRequest } from '../chat';

export type SdkModel = ReturnType<ReturnType<typeof createAnthropic>>;
export type SdkRequest = Parameters<SdkModel['doGenerate']>[0];
type SdkMessage = SdkRequest['prompt'][number];
type SdkReply = Awaited<ReturnType<SdkModel['doGenerate']>>;

export const SDK_PROVIDER_NAME = 'skilldesk';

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
      if (message.replay) return message.replay as unknown as SdkMessage;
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

export function fromSdkReply(reply: SdkReply, latencyMs: number): ChatReply {
  const { content, finishReason, usage } = reply;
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
    replay: replayOf(reply),
  };
}

/** A turn that calls tools, with the reasoning and signatures that its provider wants back. */
function replayOf({ content, response }: SdkReply): JsonObject | undefined {
  if (!content.some(({ type }) => type === 'tool-call')) return undefined;
  // Chat completions name their reasoning in several ways, and each server takes only its own.
  const message = (response?.body as { choices?: { message?: JsonObject }[] } | undefined)?.choices?.[0]
    ?.message;
  const { reasoning_content, reasoning_details } = message ?? {};
  const parts = content.flatMap((part): object[] => {
    const { providerMetadata } = part;
    if (part.type === 'tool-call') {
      const { type, toolCallId, toolName } = part;
      // The SDK reads Gemini's signature under one name and writes it from another.
      const providerOptions = { ...providerMetadata, google: providerMetadata?.[SDK_PROVIDER_NAME] };
      return [{ type, toolCallId, toolName, input: parseJsonObject(part.input) ?? {}, providerOptions }];
    }
    const isKept = part.type === 'text' ? part.text !== '' : part.type === 'reasoning' && !message;
    return isKept && 'text' in part
      ? [{ type: part.type, text: part.text, providerOptions: providerMetadata }]
      : [];
  });
  const hasReasoning = content.some((part) => part.type === 'reasoning' || part.providerMetadata);
  if (!hasReasoning && (reasoning_content ?? reasoning_details ?? null) === null) return undefined;
  const providerOptions = { openaiCompatible: { reasoning_content, reasoning_details } };
  return parseJsonObject(JSON.stringify({ role: 'assistant', content: parts, providerOptions }));
}
