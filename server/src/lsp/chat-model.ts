import { aborted } from 'node:util';
import * as l10n from '@vscode/l10n';
import type { ChatModel } from '../engines/models/chat';
import {
  timeoutOf,
  endpointOf,
  isModelChosen,
  normalBaseUrl,
  type ModelChoice,
} from '../engines/models/endpoint';
import { ModelError } from '../engines/models/errors';
import { failureKindOf } from '../engines/models/failures';
import { remoteModel } from '../engines/models/remote';
import { agentOf } from '../engines/routing/agent';
import type { Decider } from '../engines/routing/route';
import { UserError } from '../base/faults';
import { askEditorModel, EDITOR_PROVIDER, readApiKey } from './protocol';
import type { Session } from './session';

/** The model that the user chose. Refuses when there is none, or the workspace is not trusted. */
export async function chatModelOf(session: Session): Promise<ChatModel> {
  session.requireTrust();
  const choice = session.settings.model;
  if (!isModelChosen(choice))
    throw new UserError(l10n.t('No model is chosen yet. Run "Skilldesk: Select Model" first.'));
  const agent = agentOf(choice);
  if (agent) {
    throw new UserError(
      l10n.t(
        '{0} can only route requests. For this, choose a chat model with "Skilldesk: Select Model".',
        agent.name,
      ),
    );
  }
  if (choice.provider === EDITOR_PROVIDER) return editorModel(session, choice);
  const endpoint = endpointOf(choice);
  return remoteModel(endpoint, await apiKeyOf(session, endpoint.baseUrl));
}

/** Like `chatModelOf`, for routing, where a real agent may stand in for the model. */
export async function deciderOf(session: Session): Promise<Decider> {
  session.requireTrust();
  const agent = agentOf(session.settings.model);
  return agent ? { agent } : { model: await chatModelOf(session) };
}

/** Another editor has no secret storage of ours, so there the key comes from the environment. */
export async function apiKeyOf(session: Session, baseUrl: string): Promise<string | undefined> {
  if (!session.options.hasEditorCommands) return process.env.SKILLDESK_API_KEY;
  return (await session.ask(readApiKey, { baseUrl: normalBaseUrl(baseUrl) })) ?? undefined;
}

export function editorModel(session: Session, choice: ModelChoice): ChatModel {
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
