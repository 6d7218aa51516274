import * as l10n from '@vscode/l10n';
import { EmbeddingSpace, REFERENCE_TEXTS } from '../../../matching/embedding-space';
import type { Query } from '../../../matching/query';
import type { Ranker } from '../../../matching/ranker';
import type { Similarity } from '../../../matching/ranking';
import type { Registry } from '../../../project/registry';
import { judgeByMeaning, meaningsIn } from '../../../matching/rivals';
import { UserError } from '../../../base/faults';
import { endpointOf } from '../endpoint';
import { VectorStore, type KeySource } from './store';

/** An embedding model as flags, variables or settings name it. An empty text counts as absent. */
export interface EmbeddingChoice {
  readonly baseUrl?: string;
  readonly model?: string;
}

/** Adds an embedding model's sense of meaning to ranking and overlap. Preparing throws a `ModelError`. */
export class Embeddings {
  private space: EmbeddingSpace | undefined;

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
    return this.fill([...queries.map(({ meaning }) => meaning), ...ranker.meanings()], signal);
  }

  /** Never waits: undefined until the query has been prepared, or if the model does not read its language. */
  similarity<Skill>(ranker: Ranker<Skill>, { meaning }: Query): Similarity<Skill> | undefined {
    const { space } = this;
    return space?.understands(meaning)
      ? (skill) => space.cosine(meaning, ranker.meaningOf(skill))
      : undefined;
  }

  /** From then on, the registry's overlaps are judged by meaning too. */
  async prepareOverlap(registry: Registry, signal?: AbortSignal): Promise<void> {
    await this.fill(meaningsIn(registry), signal);
    signal?.throwIfAborted();
    judgeByMeaning(registry, this.space);
  }

  private async fill(texts: readonly string[], signal: AbortSignal | undefined): Promise<void> {
    await this.store.fill([...REFERENCE_TEXTS, ...texts], signal);
    if (!this.space?.isCurrent) this.space = new EmbeddingSpace(this.store.vectors);
  }
}
