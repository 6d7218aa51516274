import { embedderOf, type Embedder } from '../engines/models/embeddings/embeddings';
import { apiKeyOf } from './chat-model';
import type { Session } from './session';

const kept = new WeakMap<Session, { choice: string; embeddings: Embedder | undefined }>();

/** Undefined when none is chosen or the workspace is not trusted. The same object until the choice changes. */
export function embeddingsOf(session: Session): Embedder | undefined {
  const { baseUrl, model } = session.settings.embeddings ?? {};
  if (!session.isTrusted || !baseUrl || !model) return undefined;
  const choice = `${baseUrl} ${model}`;
  if (kept.get(session)?.choice !== choice) {
    // The chat model's key, which another editor takes from the environment, is not for this endpoint.
    const embeddings = embedderOf({ baseUrl, model }, () =>
      session.options.hasEditorCommands
        ? apiKeyOf(session, baseUrl)
        : process.env.SKILLDESK_EMBEDDING_API_KEY,
    );
    kept.set(session, { choice, embeddings });
  }
  return kept.get(session)?.embeddings;
}
