import * as vscode from 'vscode';
import {
  EDITOR_PROVIDER,
  listAgents,
  listLocalServers,
  listProviders,
  testModel,
  type LocalServer,
  type ModelChoice,
} from '../../../server/src/lsp/protocol';
import { type Services } from '../feature';
import { pick, showInfo, withProgress } from '../prompts';
import { editorModels } from './editor-models';
import { readSetting, saveSettings } from '../settings';
import { askSource, connect } from './steps';

interface Source extends vscode.QuickPickItem {
  /** Absent for a heading. */
  choose?(): Promise<ModelChoice>;
}

export async function selectModel(services: Services): Promise<void> {
  const source = await askSource(title(), await sourcesOf(services));
  const { provider, baseUrl, name, toolCalls } = (await source.choose?.()) ?? {};
  await saveSettings('model', { provider, baseUrl, name, toolCalls });
  if (!provider) return;
  const message =
    toolCalls === false
      ? vscode.l10n.t(
          'Skilldesk now uses {0}. It did not call a tool, so it will be asked for JSON text.',
          name ?? provider,
        )
      : vscode.l10n.t('Skilldesk now uses {0}.', name ?? source.label);
  showInfo(message);
}

function title(): string {
  return vscode.l10n.t('Select Model');
}

/** What the user already has comes first, since it needs no address and no key. */
async function sourcesOf(services: Services): Promise<Source[]> {
  const [providers, agents, servers, models] = await Promise.all([
    services.server.request(listProviders, null),
    services.server.request(listAgents, null),
    services.server.request(listLocalServers, null),
    editorModels(),
  ]);
  const editor = {
    label: vscode.l10n.t("The editor's models"),
    description: vscode.l10n.t('such as GitHub Copilot; no key needed'),
    choose: () => chooseEditorModel(services),
  };
  const atHand: Source[] = [
    ...agents.map(({ id, label }) => ({
      label,
      description: vscode.l10n.t('the real agent, on the account that it is signed in to'),
      choose: () => chooseAgent(services, id, label),
    })),
    ...(models.size > 0 ? [editor] : []),
    ...servers.map((server) => ({
      label: server.label,
      description: vscode.l10n.t('running at {0}', server.baseUrl),
      choose: () => chooseLocalModel(services, server),
    })),
  ];
  const others: Source[] = [
    ...providers
      .filter(({ id }) => !servers.some(({ provider }) => provider === id))
      .map(({ id, label, baseUrl }) => ({
        label,
        description: baseUrl,
        choose: () => chooseEndpoint(services, id, baseUrl),
      })),
    {
      label: vscode.l10n.t('Another OpenAI-compatible endpoint'),
      choose: () => chooseEndpoint(services, 'openai', readSetting('model', 'baseUrl')),
    },
    ...(models.size > 0 ? [] : [editor]),
    {
      label: vscode.l10n.t('No model'),
      description: vscode.l10n.t('offline estimates only'),
      choose: () => Promise.resolve({}),
    },
  ];
  if (atHand.length === 0) return others;
  const heading = (label: string): Source => ({ label, kind: vscode.QuickPickItemKind.Separator });
  return [
    heading(vscode.l10n.t('Already installed')),
    ...atHand,
    heading(vscode.l10n.t('Other providers')),
    ...others,
  ];
}

async function chooseAgent(services: Services, provider: string, label: string): Promise<ModelChoice> {
  // The test shows that it is signed in. `toolCalls` does not apply to an agent.
  await tested(services, { provider }, label);
  return { provider };
}

async function chooseLocalModel(
  services: Services,
  { provider, baseUrl, models }: LocalServer,
): Promise<ModelChoice> {
  const items = models.map((label) => ({ label }));
  const { label: name } = await pick(items, { title: title(), placeHolder: vscode.l10n.t('Choose a model') });
  return tested(services, { provider, baseUrl, name }, name);
}

async function chooseEndpoint(services: Services, provider: string, baseUrl: string): Promise<ModelChoice> {
  const name = baseUrl === readSetting('model', 'baseUrl') ? readSetting('model', 'name') : '';
  const { choice, outcome } = await connect(
    services,
    title(),
    { choice: { provider, baseUrl, name } },
    (trial, token) => services.server.request(testModel, trial, token),
  );
  return { ...choice, ...outcome };
}

async function chooseEditorModel(services: Services): Promise<ModelChoice> {
  const items = [...(await editorModels())].map(([id, model]) => ({ label: model.name, description: id }));
  if (items.length === 0) {
    throw new Error(
      vscode.l10n.t('The editor offers no models. Sign in to GitHub Copilot, or choose another provider.'),
    );
  }
  const picked = await pick(items, { title: title() });
  return tested(services, { provider: EDITOR_PROVIDER, name: picked.description }, picked.label);
}

async function tested({ server }: Services, choice: ModelChoice, label: string): Promise<ModelChoice> {
  const outcome = await withProgress(vscode.l10n.t('Testing {0}…', label), (token) =>
    server.request(testModel, { choice }, token),
  );
  return { ...choice, ...outcome };
}
