import * as l10n from '@vscode/l10n';
import { EmbeddingSpace, REFERENCE_TEXTS } from '../../../matching/embedding-space';
import type { Query } from '../../../matching/query';
import type { Ranker } from '../../../matching/ranker';
import type { Similarity } from '../../../matching/ranking';
import type { Registry } from '../../../project/registry';
import { meaningsIn, type OverlapInputs } from '../../../matching/rivals';
import { UserError } from '../../../base/faults';
import { endpointOf } from '../endpoint';
import { VectorStore, type KeySource } from './store';

/** An embedding model as flags, variables or settings name it. An empty text counts as absent. */
export interface EmbeddingChoice {
  readonly baseUrl?: string;
  readonly model?: string;
}

/** Adds an embedding model's sense of meaning to ranking and overlap. Preparing throws a `ModelError`. */
export interface Embedder {
  prepare<Skill>(ranker: Ranker<Skill>, queries: readonly Query[], signal?: AbortSignal): Promise<void>;
  /** Never waits: undefined until the query has been prepared, or if the model does not read its language. */
  similarity<Skill>(ranker: Ranker<Skill>, query: Query): Similarity<Skill> | undefined;
  /** What `overlapsOf` and the checker need to weigh meaning too, for the descriptions as they are. */
  prepareOverlap(registry: Registry, signal?: AbortSignal): Promise<OverlapInputs>;
}

/** Undefined when no model was chosen. */
export function embedderOf({ baseUrl, model }: EmbeddingChoice, readKey: KeySource): Embedder | undefined {
  if (!baseUrl && !model) return undefined;
  if (!baseUrl || !model) {
    throw new UserError(
      l10n.t(
        'An embedding model needs both a base URL and a name. Run "Skilldesk: Select Embedding Model", or pass --embedding-url and --embedding-model on the command line.',
      ),
    );
  }
  const store = new VectorStore(endpointOf({ baseUrl, name: model }), readKey);
  let space: EmbeddingSpace | undefined;
  const fill = async (texts: readonly string[], signal: AbortSignal | undefined): Promise<void> => {
    await store.fill([...REFERENCE_TEXTS, ...texts], signal);
    if (!space?.isCurrent) space = new EmbeddingSpace(store.vectors);
  };
  return {
    prepare: (ranker, queries, signal) =>
      fill([...queries.map(({ meaning }) => meaning), ...ranker.meanings()], signal),
    similarity(ranker, { meaning }) {
      const current = space;
      return current?.understands(meaning)
        ? (skill) => current.cosine(meaning, ranker.meaningOf(skill))
        : undefined;
    },
    async prepareOverlap(registry, signal) {
      const texts = meaningsIn(registry);
      await fill(texts, signal);
      signal?.throwIfAborted();
      return { similarity: space?.similarityAmong(texts) };
    },
  };
}
