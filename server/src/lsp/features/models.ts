import { HOSTS } from '../../hosts/profiles';
import { addressOf, endpointOf } from '../../engines/models/endpoint';
import { canCallTools, modelsAt } from '../../engines/models/probe';
import { PROVIDERS } from '../../engines/models/providers';
import { remoteModel } from '../../engines/models/remote';
import { editorModel } from '../chat-model';
import {
  checkBaseUrl,
  EDITOR_PROVIDER,
  listAgents,
  listModels,
  listProviders,
  testEmbeddingModel,
  testModel,
} from '../protocol';
import type { Feature } from '../session';

export const models: Feature = {
  register(session) {
    session.answer(listProviders, () => {
      session.requireTrust();
      return PROVIDERS;
    });

    session.answer(listAgents, async () => {
      const { installedAgents } = await import('../../engines/agents/ask');
      return (await installedAgents()).map((id) => ({ id, label: HOSTS[id].label }));
    });

    session.answer(checkBaseUrl, (choice) => addressOf(choice).baseUrl);

    session.answer(listModels, ({ choice, apiKey }) => {
      session.requireTrust();
      return modelsAt(addressOf(choice), apiKey);
    });

    session.answer(testModel, async ({ choice, apiKey }, signal) => {
      session.requireTrust();
      const timed = { ...choice, timeoutSeconds: session.settings.model?.timeoutSeconds };
      const model =
        choice.provider === EDITOR_PROVIDER
          ? editorModel(session, timed)
          : remoteModel(endpointOf(timed), apiKey);
      return { toolCalls: await canCallTools(model, signal) };
    });

    session.answer(testEmbeddingModel, async ({ choice, apiKey = '' }, signal) => {
      session.requireTrust();
      const { requestVectors } = await import('../../engines/models/embeddings/request');
      await requestVectors(endpointOf(choice), apiKey, ['Are you there?'], signal);
      return null;
    });
  },
};
