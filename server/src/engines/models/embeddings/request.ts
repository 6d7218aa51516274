import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import * as l10n from '@vscode/l10n';
import { embedMany, RetryError } from 'ai';
import type { Endpoint } from '../endpoint';
import { ModelError, type FailureKind } from '../errors';
import { transportTo } from '../network';
import { attemptRequest, maskKey } from '../sdk/diagnose';

/** One vector for each text, in order. */
export async function requestVectors(
  endpoint: Endpoint,
  apiKey: string,
  texts: string[],
  signal: AbortSignal | undefined,
): Promise<number[][]> {
  const { baseUrl, model } = endpoint;
  const settings = { name: 'skilldesk', apiKey, ...transportTo(baseUrl, apiKey) };
  const outcome = await attemptRequest(endpoint, signal, (abortSignal) =>
    embedMany({
      model: createOpenAICompatible(settings).embeddingModel(model),
      values: texts,
      abortSignal,
    }).catch((error: unknown) => {
      throw RetryError.isInstance(error) ? error.lastError : error;
    }),
  );
  if ('embeddings' in outcome) return outcome.embeddings;
  throw new EmbeddingError(outcome.kind, model, maskKey(outcome.detail, apiKey), outcome.retryAfterMs);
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
