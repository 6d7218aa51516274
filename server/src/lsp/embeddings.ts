import { embedderOf, type Embedder } from '../engines/models/embeddings/embeddings';
import { derived } from '../base/derived';
import { apiKeyOf } from './chat-model';
import type { Session } from './session';

/** Undefined when none is chosen or the workspace is not trusted. One object for each choice. */
export function embeddingsOf(session: Session): Embedder | undefined {
  const { baseUrl, model } = session.settings.embeddings ?? {};
  return session.isTrusted && baseUrl && model ? embedderFor(session, baseUrl, model) : undefined;
}

const embedderFor = derived((session: Session, baseUrl: string, model: string) =>
  // The chat model's key, which another editor takes from the environment, is not for this endpoint.
  embedderOf({ baseUrl, model }, () =>
    session.options.hasEditorCommands ? apiKeyOf(session, baseUrl) : process.env.SKILLDESK_EMBEDDING_API_KEY,
  ),
);
