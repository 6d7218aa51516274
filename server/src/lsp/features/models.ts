import { PROVIDERS } from '../../api/choices';
import {
  addressOf,
  canCallTools,
  chatToTest,
  installedAgents,
  modelsAt,
  probeEmbedder,
  runningServers,
} from '../../api/models';
import { editorChat, showingWaits } from '../engines';
import * as messages from '../protocol';
import type { Session } from '../session';

export function registerModels(session: Session): void {
  const ifTrusted: Session['answer'] = (message, handler) =>
    session.answer(message, (params, signal) => {
      session.requireTrust();
      return handler(params, signal);
    });

  session.answer(messages.listAgents, installedAgents);
  session.answer(messages.checkBaseUrl, (choice) => addressOf(choice).baseUrl);
  ifTrusted(messages.listProviders, () => PROVIDERS);
  ifTrusted(messages.listLocalServers, () => runningServers(process.env));
  ifTrusted(messages.listModels, ({ choice, apiKey }) => modelsAt(addressOf(choice), apiKey));
  ifTrusted(messages.testModel, async ({ choice, apiKey }, signal) => {
    const timed = { ...choice, timeoutSeconds: session.settings.model?.timeoutSeconds };
    const chat = editorChat(session, timed) ?? (await chatToTest(timed, apiKey, showingWaits(session)));
    return { toolCalls: await canCallTools(chat, signal) };
  });
  ifTrusted(messages.testEmbeddingModel, ({ choice, apiKey = '' }, signal) =>
    probeEmbedder(choice, apiKey, signal),
  );
}
