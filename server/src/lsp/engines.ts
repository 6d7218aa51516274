// The user's settings, as the API's options. Without trust there are no scripts, and a model is refused.
import * as l10n from '@vscode/l10n';
import { DEFAULT_TASK_LIMITS, HOST_IDS, STRATEGIES } from '../api/choices';
import { delegatedChat, embedderOf, enginesOf, isModelChosen, normalBaseUrl } from '../api/models';
import type { Chat, Embedder, Engines, ModelChoice, RunOptions } from '../api/types';
import { derived } from '../base/derived';
import { UserError } from '../base/faults';
import { askEditorModel, EDITOR_PROVIDER, readApiKey, type RunRequest } from './protocol';
import type { Session } from './session';
import { SETTINGS } from './settings';

export function testSettingsOf({ settings, isTrusted }: Session): RunOptions {
  const { host, strategy, runs, threshold, concurrency, alsoWithoutSkill } = settings.tests ?? {};
  const { timeoutSeconds, maxTurns, allowNetwork } = { ...DEFAULT_TASK_LIMITS, ...settings.evals };
  return {
    evalLimits: { timeoutSeconds, maxTurns, allowNetwork },
    ...{ runs, threshold, concurrency, alsoWithoutSkill },
    host: HOST_IDS.find((id) => id === host),
    strategy: STRATEGIES.find((name) => name === strategy),
    scripts: isTrusted ? (settings.scripts ?? {}) : undefined,
  };
}

export async function runOptionsOf(
  session: Session,
  mode: RunRequest['mode'],
  signal?: AbortSignal,
): Promise<RunOptions & { engines: Engines }> {
  const { useCache = SETTINGS.tests.useCache.default } = session.settings.tests ?? {};
  return {
    ...testSettingsOf(session),
    engines: await chosenEngines(session, mode !== 'offline', chosenEmbedder(session)),
    cache: useCache && mode !== 'fresh' ? 'use' : 'bypass',
    signal,
  };
}

export function chosenEngines(session: Session, withModel: boolean, embedder?: Embedder): Promise<Engines> {
  const model = withModel ? session.settings.model : undefined;
  if (withModel) session.requireTrust();
  if (withModel && !isModelChosen(model))
    throw new UserError(l10n.t('No model is chosen yet. Run "Skilldesk: Select Model" first.'));
  const readKey = (baseUrl: string): Promise<string | undefined> =>
    keyOf(session, baseUrl, 'SKILLDESK_API_KEY');
  return enginesOf(
    { model, evalAgents: withModel ? session.settings.evals?.agents : undefined, embedder },
    { readKey, ownChat: (choice) => editorChat(session, choice), onWait: showingWaits(session) },
  );
}

export function showingWaits({ connection }: Session): (message: string, over: Promise<void>) => void {
  return (message, over) => {
    const show = async (): Promise<void> => {
      const progress = await connection.window.createWorkDoneProgress();
      progress.begin(message);
      await over;
      progress.done();
    };
    show().catch(() => connection.console.info(message));
  };
}

/** Undefined unless the choice is one of the editor's own models. */
export function editorChat(session: Session, choice: ModelChoice): Chat | undefined {
  if (choice.provider !== EDITOR_PROVIDER) return undefined;
  const model = choice.name ?? '';
  return delegatedChat(
    choice,
    (request, signal) => session.ask(askEditorModel, { model, request }, signal),
    showingWaits(session),
  );
}

export function chosenEmbedder(session: Session): Embedder | undefined {
  const { baseUrl, model } = session.settings.embeddings ?? {};
  return session.isTrusted && baseUrl && model ? embedderAt(session, baseUrl, model) : undefined;
}

/** Kept, for the vectors that it holds. */
const embedderAt = derived((session: Session, baseUrl: string, model: string) =>
  embedderOf({ baseUrl, model }, () => keyOf(session, baseUrl, 'SKILLDESK_EMBEDDING_API_KEY')),
);

/** Another editor has no secret storage of ours, so there the key comes from the environment. */
async function keyOf(session: Session, baseUrl: string, variable: string): Promise<string | undefined> {
  if (!session.options.hasEditorCommands) return process.env[variable];
  return (await session.ask(readApiKey, { baseUrl: normalBaseUrl(baseUrl) })) ?? undefined;
}
