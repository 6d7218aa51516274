import { Option } from 'commander';
import type { Embedder } from '../api/types';

export interface EmbeddingOptions {
  readonly embeddingUrl?: string;
  readonly embeddingModel?: string;
}

export function embeddingOptions(): Option[] {
  return [
    new Option('--embedding-url <url>', 'OpenAI-compatible endpoint of an embedding model').env(
      'SKILLDESK_EMBEDDING_URL',
    ),
    new Option(
      '--embedding-model <name>',
      'embedding model; its key is read from SKILLDESK_EMBEDDING_API_KEY',
    ).env('SKILLDESK_EMBEDDING_MODEL'),
  ];
}

/** Undefined when no embedding model was chosen. */
export async function embedderFrom(options: EmbeddingOptions): Promise<Embedder | undefined> {
  const { embeddingUrl: baseUrl, embeddingModel: model } = options;
  if (!baseUrl && !model) return undefined;
  const { embedderOf } = await import('../api/models');
  return embedderOf({ baseUrl, model }, () => process.env.SKILLDESK_EMBEDDING_API_KEY);
}
