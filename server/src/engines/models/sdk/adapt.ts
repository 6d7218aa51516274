// Fits a request to what an endpoint takes, which only its refusals tell.
import type { ChatRequest } from '../chat';
import type { Quirk } from '../quirks';
import { SDK_PROVIDER_NAME, toSdkRequest, type SdkRequest } from './convert';
import type { Failure } from './diagnose';

/** Gemini has been reported to refuse 54 values. */
const LARGEST_SAFE_ENUM = 50;
const OUTPUT_LIMIT = /max_(completion_|output_|new_)?tokens|in the completion|tokens per minute/i;
const SCHEMA_TROUBLE = /schema|grammar|(response.|invalid )format/i;

// Nothing is stored at the provider, so its reasoning has to come back with the reply.
const RESPONSES_OPTIONS = { store: false, forceReasoning: true, include: ['reasoning.encrypted_content'] };

/** The first quirk, beyond those that are known, that would explain the failure. */
export function quirkBehind(
  { kind, detail }: Failure,
  request: ChatRequest,
  known: readonly Quirk[],
): Quirk | undefined {
  const { tools = [], mustCallTool = false, replySchema } = request;
  const isRefusal = kind === 'refused' || kind === 'context-overflow';
  const signs: [Quirk, boolean][] = [
    // OpenAI's reasoning models take tools only there.
    ['responses-api', detail.includes('v1/responses')],
    // Thinking models, and some local servers, take tools but cannot be made to call one.
    ['no-forced-call', mustCallTool && /tool.choice/i.test(detail)],
    // Some Qwen models think by default, which they do only when streaming.
    ['no-thinking', detail.includes('enable_thinking')],
    ['max-completion-tokens', isRefusal && /use .?max_completion_tokens/i.test(detail)],
    ['no-output-limit', isRefusal && OUTPUT_LIMIT.test(detail)],
    // A server may not know the option, or fail to make a grammar of a skill's contract.
    ['no-reply-schema', !!replySchema && (kind === 'refused' || SCHEMA_TROUBLE.test(detail))],
    // Gemini may say no more than "invalid argument".
    ['no-large-enums', kind === 'refused' && JSON.stringify(tools) !== withoutLargeEnums(tools)],
  ];
  return signs.find(([quirk, isShown]) => isShown && !known.includes(quirk))?.[0];
}

export function adapted(request: ChatRequest, quirks: readonly Quirk[]): SdkRequest {
  const call = toSdkRequest(request);
  if (request.replySchema && !quirks.includes('no-reply-schema'))
    call.responseFormat = { type: 'json', schema: request.replySchema };
  if (quirks.includes('no-forced-call')) call.toolChoice = undefined;
  if (quirks.includes('no-output-limit')) call.maxOutputTokens = undefined;
  if (quirks.includes('no-thinking'))
    call.providerOptions = { [SDK_PROVIDER_NAME]: { enable_thinking: false } };
  if (quirks.includes('no-large-enums'))
    call.tools &&= JSON.parse(withoutLargeEnums(call.tools)) as SdkRequest['tools'];
  if (quirks.includes('responses-api')) {
    call.providerOptions = { openai: RESPONSES_OPTIONS };
    // That API otherwise makes every optional parameter required.
    call.tools = call.tools?.map((tool) => ({ ...tool, strict: false }));
  }
  return call;
}

/** As JSON text. */
function withoutLargeEnums(tools: unknown): string {
  return JSON.stringify(tools, (key, value: unknown) =>
    key === 'enum' && Array.isArray(value) && value.length > LARGEST_SAFE_ENUM ? undefined : value,
  );
}
