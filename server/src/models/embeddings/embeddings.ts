import * as l10n from '@vscode/l10n';
import type { Query } from '../../matching/query';
import type { Ranker } from '../../matching/ranker';
import type { Similarity } from '../../matching/ranking';
import { dot } from '../../matching/vectors';
import type { Registry } from '../../registry/registry';
import { meaningsIn, useVectors } from '../../registry/rivals';
import { UserError } from '../../workspace/faults';
import { endpointOf } from '../endpoint';
import { VectorStore, type KeySource } from './store';

/** An embedding model as flags, variables or settings name it. An empty text counts as absent. */
export interface EmbeddingChoice {
  readonly baseUrl?: string;
  readonly model?: string;
}

/** Adds an embedding model's sense of meaning to ranking and overlap. Preparing throws a `ModelError`. */
export class Embeddings {
  private constructor(private readonly store: VectorStore) {}

  /** Undefined when no model was chosen. */
  static of({ baseUrl, model }: EmbeddingChoice, readKey: KeySource): Embeddings | undefined {
    if (!baseUrl && !model) return undefined;
    if (!baseUrl || !model) {
      throw new UserError(
        l10n.t(
          'An embedding model needs both a base URL and a name. Run "Skilldesk: Select Embedding Model", or pass --embedding-url and --embedding-model on the command line.',
        ),
      );
    }
    return new Embeddings(new VectorStore(endpointOf({ baseUrl, name: model }), readKey));
  }

  prepare<Skill>(ranker: Ranker<Skill>, queries: readonly Query[], signal?: AbortSignal): Promise<void> {
    return this.store.fill([...queries.map(({ meaning }) => meaning), ...ranker.meanings()], signal);
  }

  /** Never waits: undefined until the query has been prepared. */
  similarity<Skill>(ranker: Ranker<Skill>, query: Query): Similarity<Skill> | undefined {
    const { vectors } = this.store;
    const asked = vectors(query.meaning);
    if (!asked) return undefined;
    return (skill) => {
      const offered = vectors(ranker.meaningOf(skill));
      return offered && dot(asked, offered);
    };
  }

  /** From then on, the registry's overlaps are judged by meaning too. */
  async prepareOverlap(registry: Registry, signal?: AbortSignal): Promise<void> {
    await this.store.fill(meaningsIn(registry), signal);
    useVectors(registry, this.store.vectors);
  }
}
