import type { JsonObject } from '../../formats/node';

/** A chat model of any provider. */
export interface Chat {
  /** For display. */
  readonly name: string;
  /** Differs between any two models that could answer differently. Holds no key. */
  readonly id: string;
  /** False when the user said that this model cannot call tools. */
  readonly supportsTools: boolean;
  /** Rejects with a `ModelError`, or with the signal's reason once cancelled. */
  chat(request: ChatRequest, options?: ChatOptions): Promise<ChatReply>;
}

export interface ChatRequest {
  readonly system?: string;
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly Tool[];
  /** A wish: some endpoints cannot enforce it. */
  readonly mustCallTool?: boolean;
  /** The JSON Schema that the reply's text should fit. A wish too. */
  readonly replySchema?: JsonObject;
  readonly maxOutputTokens?: number;
}

export interface ChatOptions {
  readonly signal?: AbortSignal;
  /** Counts repeats of one request from 0, so that a cache keeps their replies apart. */
  readonly run?: number;
  /** A cache neither keeps nor serves a reply that fails this, or one that was cut off. */
  readonly isUsable?: (reply: ChatReply) => boolean;
}

export type ChatMessage =
  | { readonly role: 'user'; readonly text: string }
  | {
      readonly role: 'assistant';
      readonly text: string;
      readonly toolCalls?: readonly ToolCall[];
      readonly replay?: JsonObject;
    }
  | { readonly role: 'tool'; readonly call: ToolCall; readonly text: string };

export interface Tool {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema of an object. */
  readonly parameters: JsonObject;
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Undefined when the model wrote something other than a JSON object. */
  readonly input: JsonObject | undefined;
}

export interface ChatReply {
  readonly text: string;
  readonly toolCalls: readonly ToolCall[];
  /** The model did not finish: a length limit, a content filter or a failure ended the reply. */
  readonly isCut: boolean;
  /** What cut it off, in the provider's word. */
  readonly finishReason?: string;
  readonly usage: Usage;
  /** For a cached reply, what it took when it was made. */
  readonly latencyMs: number;
  readonly isCached?: boolean;
  /** Opaque. Pass it back with this turn: some providers refuse a tool call without its reasoning. */
  readonly replay?: JsonObject;
}

/** Zero where the provider does not say. */
export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** One request and its reply, as a trace keeps them. */
export interface Exchange {
  readonly request: ChatRequest;
  /** Undefined when the request failed. */
  readonly reply?: ChatReply;
}
