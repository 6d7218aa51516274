import { setTimeout as sleep } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import type { ChatReply, ChatRequest } from '../chat';
import { wasPromptCut } from '../cut-prompt';
import type { Endpoint } from '../endpoint';
import { ModelError } from '../errors';
import { knownQuirks, rememberQuirks } from '../quirks';
import { adapted, quirkBehind } from './adapt';
import { connect } from './connect';
import { fromSdkReply } from './convert';
import { attemptRequest, maskKey } from './diagnose';

const MAX_RETRIES = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;
/** With no limit, OpenRouter reserves credit for the model's longest reply. */
const OUTPUT_LIMIT = 8192;
/** A shorter key is a placeholder such as `ollama`, which a reply may well use as a word. */
const SHORTEST_REAL_KEY = 12;

/** Sends one request, and again after a transient failure or a refusal that can be met. */
export async function complete(
  endpoint: Endpoint,
  apiKey: string,
  request: ChatRequest,
  signal: AbortSignal | undefined,
): Promise<ChatReply> {
  // No header can carry such a key, and the error about that would quote it.
  if (/[^ -~]/.test(apiKey)) throw new ModelError('key', endpoint.model);
  const known = await knownQuirks(endpoint);
  if (request.tools?.length && known.includes('no-tools')) throw new ModelError('no-tools', endpoint.model);
  const quirks = [...known];
  const wanted = endpoint.enforcesSchema ? request : { ...request, replySchema: undefined };
  // Anthropic's format needs a limit, so there the SDK sets one.
  let limit = endpoint.format === 'openai' ? OUTPUT_LIMIT : undefined;
  for (let retries = 0; ;) {
    const limited = { ...wanted, maxOutputTokens: request.maxOutputTokens ?? limit };
    const outcome = await attemptRequest(endpoint, signal, async (abortSignal) => {
      const started = performance.now();
      const model = await connect(endpoint, apiKey, quirks);
      const reply = await model.doGenerate({ ...adapted(limited, quirks), abortSignal });
      return fromSdkReply(reply, Math.round(performance.now() - started));
    });
    if (!('kind' in outcome)) {
      if (quirks.length > known.length) rememberQuirks(endpoint, quirks);
      const { inputTokens, outputTokens } = outcome.usage;
      if (wasPromptCut(request, inputTokens))
        throw new ModelError('prompt-cut', endpoint.model, l10n.t('It read {0} tokens.', inputTokens));
      if (!(outcome.isCut && outputTokens === limit)) return withoutKey(outcome, apiKey);
      // Our own limit must not cost a long answer.
      limit = undefined;
      continue;
    }
    const quirk = quirkBehind(outcome, wanted, quirks);
    if (quirk) {
      quirks.push(quirk);
      continue;
    }
    if (outcome.kind === 'no-tools' && request.tools?.length)
      rememberQuirks(endpoint, [...known, 'no-tools']);
    const waitMs = outcome.retryAfterMs ?? FIRST_WAIT_MS * 4 ** retries;
    if (!outcome.isTransient || retries++ === MAX_RETRIES || waitMs > LONGEST_WAIT_MS)
      throw new ModelError(
        outcome.kind,
        endpoint.model,
        maskKey(outcome.detail, apiKey),
        outcome.retryAfterMs,
      );
    await sleep(waitMs, undefined, { signal });
  }
}

/** A proxy that echoes its request would otherwise put the key into traces and the cache. */
function withoutKey(reply: ChatReply, apiKey: string): ChatReply {
  if (apiKey.length < SHORTEST_REAL_KEY) return reply;
  return JSON.parse(
    JSON.stringify(reply).replaceAll(JSON.stringify(apiKey).slice(1, -1), '[key]'),
  ) as ChatReply;
}
