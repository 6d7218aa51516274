import { aborted } from 'node:util';
import * as l10n from '@vscode/l10n';
import { enginesOf, type Engines } from '../engines/engines';
import type { Chat } from '../engines/models/chat';
import type { Embedder } from '../engines/models/embeddings/embeddings';
import { timeoutOf, isModelChosen, normalBaseUrl, type ModelChoice } from '../engines/models/endpoint';
import { ModelError } from '../engines/models/errors';
import { failureKindOf } from '../engines/models/failures';
import { UserError } from '../base/faults';
import { askEditorModel, EDITOR_PROVIDER, readApiKey } from './protocol';
import type { Session } from './session';

/** For the model or agent that the user chose. Refuses when there is none, or the workspace is not trusted. */
export function chosenEngines(session: Session, embedder?: Embedder): Promise<Engines> {
  session.requireTrust();
  const { model } = session.settings;
  if (!isModelChosen(model))
    throw new UserError(l10n.t('No model is chosen yet. Run "Skilldesk: Select Model" first.'));
  return enginesOf(
    { model, embedder },
    {
      readKey: (baseUrl) => apiKeyOf(session, baseUrl),
      ownChat: (choice) => (choice.provider === EDITOR_PROVIDER ? editorModel(session, choice) : undefined),
    },
  );
}

/** For work that an agent cannot do. */
export function requireChat({ chat, router }: Engines): Chat {
  if (chat) return chat;
  throw new UserError(
    l10n.t(
      '{0} can only route requests. For this, choose a chat model with "Skilldesk: Select Model".',
      String(router.name),
    ),
  );
}

/** Another editor has no secret storage of ours, so there the key comes from the environment. */
export async function apiKeyOf(session: Session, baseUrl: string): Promise<string | undefined> {
  if (!session.options.hasEditorCommands) return process.env.SKILLDESK_API_KEY;
  return (await session.ask(readApiKey, { baseUrl: normalBaseUrl(baseUrl) })) ?? undefined;
}

export function editorModel(session: Session, choice: ModelChoice): Chat {
  const { name = '', toolCalls = true } = choice;
  const timeoutSeconds = timeoutOf(choice);
  return {
    name,
    id: `${EDITOR_PROVIDER} ${name}`,
    supportsTools: toolCalls,
    async chat(request, { signal } = {}) {
      const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
      const either = signal ? AbortSignal.any([signal, timeout]) : timeout;
      const asking = session.ask(askEditorModel, { model: name, request }, either);
      // A model's extension may ignore being cancelled.
      const outcome = await Promise.race([asking, aborted(either, asking)]);
      signal?.throwIfAborted();
      if (timeout.aborted || !outcome) throw new ModelError('timeout', name, `${timeoutSeconds} s`);
      if (!('detail' in outcome)) return outcome;
      throw new ModelError(outcome.kind ?? failureKindOf(undefined, outcome.detail), name, outcome.detail);
    },
  };
}
