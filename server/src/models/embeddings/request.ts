import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { embedMany, RetryError } from 'ai';
import type { Endpoint } from '../endpoint';
import { ModelError } from '../errors';
import { fetchWithoutRedirects } from '../sdk/connect';
import { diagnose } from '../sdk/diagnose';

/** One vector for each text, in order. */
export async function requestVectors(
  { baseUrl, model, timeoutSeconds }: Endpoint,
  apiKey: string,
  texts: string[],
  signal: AbortSignal | undefined,
): Promise<number[][]> {
  const settings = { name: 'skilldesk', baseURL: baseUrl, apiKey, fetch: fetchWithoutRedirects };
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
    const { kind, detail } = diagnose(RetryError.isInstance(error) ? error.lastError : error);
    throw new ModelError(kind, model, apiKey ? detail.replaceAll(apiKey, '[key]') : detail);
  }
}
