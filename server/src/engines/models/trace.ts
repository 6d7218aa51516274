import { sumOf } from '../../base/statistics';
import type { ChatMessage, Chat, ChatRequest, Exchange, Usage } from './chat';

/** The same model, which also adds each exchange to `trace`. */
export function traced(model: Chat, trace: Exchange[]): Chat {
  return {
    ...model,
    async chat(request, options) {
      const position = trace.push({ request }) - 1;
      const reply = await model.chat(request, options);
      trace[position] = { request, reply };
      return reply;
    },
  };
}

export function costOf(trace: readonly Exchange[]): Usage & { readonly latencyMs: number } {
  const replies = trace.flatMap(({ reply }) => reply ?? []);
  return {
    inputTokens: sumOf(replies, ({ usage }) => usage.inputTokens),
    outputTokens: sumOf(replies, ({ usage }) => usage.outputTokens),
    latencyMs: sumOf(replies, ({ latencyMs }) => latencyMs),
  };
}

/** An exchange as plain text, for people to read. */
export function transcriptOf({ request, reply }: Exchange): { prompt: string; reply: string } {
  return { prompt: promptText(request), reply: reply ? messageText({ role: 'assistant', ...reply }) : '' };
}

function promptText({ system, tools = [], messages }: ChatRequest): string {
  return [
    ...tools.map((tool) => `[tool ${tool.name}]\n${tool.description}\n${JSON.stringify(tool.parameters)}`),
    ...(system ? [`[system]\n${system}`] : []),
    ...messages.map((message) => `[${message.role}]\n${messageText(message)}`),
  ].join('\n\n');
}

function messageText(message: ChatMessage): string {
  const calls = message.role === 'assistant' ? (message.toolCalls ?? []) : [];
  const callTexts = calls.map(({ name, input }) => `${name}(${input ? JSON.stringify(input) : 'not JSON'})`);
  return [message.text, ...callTexts].filter(Boolean).join('\n');
}
