import { PROVIDERS } from '../../api/choices';
import {
  addressOf,
  canCallTools,
  installedAgents,
  modelsAt,
  probeEmbedder,
  runningServers,
  trialChat,
} from '../../api/models';
import { editorChat, showingWaits } from '../engines';
import * as messages from '../protocol';
import type { Session } from '../session';

export function registerModels(session: Session): void {
  session.answer(messages.listAgents, installedAgents);
  session.answer(messages.checkBaseUrl, (choice) => addressOf(choice).baseUrl);
  session.answer(messages.listProviders, () => {
    session.requireTrust();
    return PROVIDERS;
  });
  session.answer(messages.listLocalServers, () => {
    session.requireTrust();
    return runningServers(process.env);
  });
  session.answer(messages.listModels, ({ choice, apiKey }) => {
    session.requireTrust();
    return modelsAt(addressOf(choice), apiKey);
  });
  session.answer(messages.testModel, async ({ choice, apiKey }, signal) => {
    session.requireTrust();
    const timed = { ...choice, timeoutSeconds: session.settings.model?.timeoutSeconds };
    return {
      toolCalls: await canCallTools(
        editorChat(session, timed) ?? (await trialChat(timed, apiKey, showingWaits(session))),
        signal,
      ),
    };
  });
  session.answer(messages.testEmbeddingModel, ({ choice, apiKey = '' }, signal) => {
    session.requireTrust();
    return probeEmbedder(choice, apiKey, signal);
  });
}
