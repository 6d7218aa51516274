import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatReply, ChatRequest } from '../chat';
import type { Endpoint } from '../endpoint';
import { ModelError } from '../errors';
import { connect, SDK_PROVIDER_NAME } from './connect';
import { fromSdkReply, toSdkRequest, type SdkRequest } from './convert';
import { diagnose, type Failure } from './diagnose';

const MAX_RETRIES = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;
/** A shorter key is a placeholder such as `ollama`, which a reply may well use as a word. */
const SHORTEST_REAL_KEY = 12;

/** Sends one request, and again after a transient failure. */
export async function complete(
  endpoint: Endpoint,
  apiKey: string,
  request: ChatRequest,
  signal: AbortSignal | undefined,
): Promise<ChatReply> {
  // No header can carry such a key, and the error about that would quote it.
  if (/[^ -~]/.test(apiKey)) throw new ModelError('key', endpoint.model);
  for (let retries = 0, call = toSdkRequest(request); ;) {
    const outcome = await attempt(endpoint, apiKey, call, signal);
    if (!('kind' in outcome)) return withoutKey(outcome, apiKey);
    const milder = withoutRefusedOption(call, outcome.detail);
    if (milder) {
      call = milder;
      continue;
    }
    const waitMs = outcome.retryAfterMs ?? FIRST_WAIT_MS * 4 ** retries;
    if (!outcome.mayPass || retries++ === MAX_RETRIES || waitMs > LONGEST_WAIT_MS) {
      const detail = apiKey ? outcome.detail.replaceAll(apiKey, '[key]') : outcome.detail;
      throw new ModelError(outcome.kind, endpoint.model, detail);
    }
    await sleep(waitMs, undefined, { signal });
  }
}

/** The request without an option that the endpoint complains of. Each is given up only once. */
function withoutRefusedOption(call: SdkRequest, complaint: string): SdkRequest | undefined {
  // Thinking models, and some local servers, take tools but cannot be made to call one.
  if (call.toolChoice && /tool.choice/i.test(complaint)) return { ...call, toolChoice: undefined };
  // Some Qwen models think by default, which they do only when streaming.
  if (!call.providerOptions && complaint.includes('enable_thinking'))
    return { ...call, providerOptions: { [SDK_PROVIDER_NAME]: { enable_thinking: false } } };
  return undefined;
}

async function attempt(
  endpoint: Endpoint,
  apiKey: string,
  call: SdkRequest,
  signal: AbortSignal | undefined,
): Promise<ChatReply | Failure> {
  const timeout = AbortSignal.timeout(Math.ceil(endpoint.timeoutSeconds * 1000));
  const abortSignal = signal ? AbortSignal.any([signal, timeout]) : timeout;
  const started = performance.now();
  try {
    const reply = await connect(endpoint, apiKey).doGenerate({ ...call, abortSignal });
    return fromSdkReply(reply, Math.round(performance.now() - started));
  } catch (error) {
    signal?.throwIfAborted();
    return timeout.aborted ? { kind: 'timeout', detail: `${endpoint.timeoutSeconds} s` } : diagnose(error);
  }
}

/** A proxy that echoes its request would otherwise put the key into traces and the cache. */
function withoutKey(reply: ChatReply, apiKey: string): ChatReply {
  if (apiKey.length < SHORTEST_REAL_KEY) return reply;
  return JSON.parse(
    JSON.stringify(reply).replaceAll(JSON.stringify(apiKey).slice(1, -1), '[key]'),
  ) as ChatReply;
}
