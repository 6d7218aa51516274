import { Embeddings } from '../engines/models/embeddings/embeddings';
import { apiKeyOf } from './chat-model';
import type { Session } from './session';

const kept = new WeakMap<Session, { choice: string; embeddings: Embeddings | undefined }>();

/** Undefined when none is chosen or the workspace is not trusted. The same object until the choice changes. */
export function embeddingsOf(session: Session): Embeddings | undefined {
  const { baseUrl, model } = session.settings.embeddings ?? {};
  if (!session.isTrusted || !baseUrl || !model) return undefined;
  const choice = `${baseUrl} ${model}`;
  if (kept.get(session)?.choice !== choice) {
    // The chat model's key, which another editor takes from the environment, is not for this endpoint.
    const embeddings = Embeddings.of({ baseUrl, model }, () =>
      session.options.hasEditorCommands
        ? apiKeyOf(session, baseUrl)
        : process.env.SKILLDESK_EMBEDDING_API_KEY,
    );
    kept.set(session, { choice, embeddings });
  }
  return kept.get(session)?.embeddings;
}
