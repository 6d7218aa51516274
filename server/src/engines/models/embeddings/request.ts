import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import * as l10n from '@vscode/l10n';
import { embedMany, RetryError } from 'ai';
import type { Endpoint } from '../endpoint';
import { ModelError, type FailureKind } from '../errors';
import { transportTo } from '../network';
import { diagnose } from '../sdk/diagnose';

/** One vector for each text, in order. */
export async function requestVectors(
  { baseUrl, model, timeoutSeconds }: Endpoint,
  apiKey: string,
  texts: string[],
  signal: AbortSignal | undefined,
): Promise<number[][]> {
  const settings = { name: 'skilldesk', apiKey, ...transportTo(baseUrl, apiKey) };
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  try {
    const { embeddings } = await embedMany({
      model: createOpenAICompatible(settings).embeddingModel(model),
      values: texts,
      abortSignal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    return embeddings;
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted) throw new ModelError('timeout', model, `${timeoutSeconds} s`);
    const { kind, detail, retryAfterMs } = diagnose(
      RetryError.isInstance(error) ? error.lastError : error,
      baseUrl,
    );
    throw new EmbeddingError(kind, model, apiKey ? detail.replaceAll(apiKey, '[key]') : detail, retryAfterMs);
  }
}

/** Where the advice for a chat model would mislead, it gives its own. */
class EmbeddingError extends ModelError {
  constructor(kind: FailureKind, model: string, detail: string, retryAfterMs?: number) {
    super(kind, model, detail, retryAfterMs);
    if (kind === 'key') {
      this.message = l10n.t(
        'The API key for {0} is missing or was refused. Enter it with "Skilldesk: Select Embedding Model", or set SKILLDESK_EMBEDDING_API_KEY on the command line.',
        model,
      );
    } else if (kind === 'context-overflow') {
      this.message = l10n.t(
        'A description is too long for {0}. Choose an embedding model that takes 512 tokens or more.',
        model,
      );
    }
  }
}
