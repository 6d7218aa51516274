import { prepareQuery } from '../../matching/query';
import type { Similarity } from '../../matching/ranking';
import type { Embeddings } from '../models/embeddings/embeddings';
import { defaultHost } from '../../catalog/catalog';
import { rankerFor } from '../../matching/listing-ranker';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import type { RouteRequest } from './types';

/** Fetches whatever vectors are still missing. Undefined without an embedding model. */
export async function fetchSimilarity(
  registry: Registry,
  { query, host = defaultHost(registry) }: RouteRequest,
  embeddings: Embeddings | undefined,
  signal?: AbortSignal,
): Promise<Similarity<Skill> | undefined> {
  if (!embeddings) return undefined;
  const [ranker, prepared] = [rankerFor(registry, host), prepareQuery(query)];
  await embeddings.prepare(ranker, [prepared], signal);
  return embeddings.similarity(ranker, prepared);
}
