import * as vscode from 'vscode';
import { checkBaseUrl, listModels, type UnsavedChoice } from '../../../server/src/lsp/protocol';
import { isCancellation, messageOf } from '../errors';
import { type Services } from '../feature';
import { answered, askForText, pick, withoutLinks, withProgress } from '../prompts';
import { Keys } from './keys';

// The steps that choosing a chat model and an embedding model share.

interface Connection extends UnsavedChoice {
  readonly choice: { readonly provider: string; readonly baseUrl: string; readonly name: string };
}

export function askSource<Source extends vscode.QuickPickItem>(
  title: string,
  sources: readonly Source[],
): Promise<Source> {
  const placeHolder = vscode.l10n.t('Where does the model run?');
  return pick(sources, { title, placeHolder, matchOnDescription: true });
}

/** Asks for an endpoint, its key and a model until `test` passes or the user keeps them anyway. Saves the key. */
export async function connect<Outcome>(
  services: Services,
  title: string,
  suggestion: Connection,
  test: (trial: UnsavedChoice, token: vscode.CancellationToken) => Promise<Outcome>,
): Promise<{ choice: Connection['choice']; outcome?: Outcome }> {
  const connection = await askConnection(services, title, suggestion);
  const { choice, apiKey } = connection;
  let outcome: Outcome | undefined;
  try {
    outcome = await withProgress(vscode.l10n.t('Testing {0}…', choice.name), (token) =>
      test(connection, token),
    );
  } catch (error) {
    if (isCancellation(error)) throw error;
    const [change, keep] = [vscode.l10n.t('Change'), vscode.l10n.t('Save Anyway')];
    const action = await answered(
      vscode.window.showErrorMessage(withoutLinks(messageOf(error)), change, keep),
    );
    if (action === change) return connect(services, title, connection, test);
  }
  if (apiKey) await new Keys(services.context.secrets).set(choice.baseUrl, apiKey);
  return { choice, outcome };
}

async function askConnection(services: Services, title: string, suggestion: Connection): Promise<Connection> {
  const baseUrl = await askBaseUrl(services, title, suggestion.choice);
  const entered = baseUrl === suggestion.choice.baseUrl ? suggestion.apiKey : undefined;
  const apiKey = await askKey(
    title,
    baseUrl,
    entered ?? (await new Keys(services.context.secrets).get(baseUrl)),
  );
  const choice = { ...suggestion.choice, baseUrl };
  const name = await askName(title, choice.name, services.server.request(listModels, { choice, apiKey }));
  return { choice: { ...choice, name }, apiKey };
}

async function askBaseUrl(
  { server }: Services,
  title: string,
  { provider, baseUrl }: Connection['choice'],
): Promise<string> {
  const check = (written: string): Promise<string> =>
    server.request(checkBaseUrl, { provider, baseUrl: written });
  const written = await askForText({
    title,
    prompt: vscode.l10n.t('Base URL. Requests and the text of your skills will be sent there.'),
    placeHolder: 'http://127.0.0.1:8080/v1',
    value: baseUrl,
    validateInput: (text) =>
      text ? check(text).then(() => undefined, messageOf) : vscode.l10n.t('Enter the base URL.'),
  });
  return check(written);
}

async function askKey(
  title: string,
  baseUrl: string,
  known: string | undefined,
): Promise<string | undefined> {
  const entered = await askForText({
    title,
    prompt: withoutLinks(
      vscode.l10n.t('API key. It is kept in secret storage, and sent only to {0}.', baseUrl),
    ),
    placeHolder: known
      ? vscode.l10n.t('Leave empty to keep the current key')
      : vscode.l10n.t('Leave empty if the endpoint needs none'),
    password: true,
  });
  return entered || known;
}

async function askName(title: string, value: string, listing: Promise<string[]>): Promise<string> {
  const progress = { location: vscode.ProgressLocation.Window, title: vscode.l10n.t('Listing models…') };
  const listed = (await vscode.window.withProgress(progress, () => listing)).map((label) => ({ label }));
  const another = { label: vscode.l10n.t('Another model…'), alwaysShow: true };
  const options = { title, placeHolder: vscode.l10n.t('Choose a model') };
  const picked = listed.length > 0 ? await pick([...listed, another], options) : another;
  if (picked !== another) return picked.label;
  const prompt = vscode.l10n.t("The model's name, as the endpoint spells it.");
  const validateInput = (text: string): string | undefined => (text.trim() ? undefined : prompt);
  return askForText({ title, prompt, value, validateInput });
}
