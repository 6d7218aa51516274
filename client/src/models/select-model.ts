import * as vscode from 'vscode';
import {
  EDITOR_PROVIDER,
  listAgents,
  listProviders,
  testModel,
  type ModelChoice,
} from '../../../server/src/lsp/protocol';
import { answered, showInfo, type Services } from '../feature';
import { withProgress } from '../progress';
import { editorModels } from './editor-models';
import { readSetting, saveSettings } from '../settings';
import { askSource, connect } from './steps';

interface Source extends vscode.QuickPickItem {
  choose(): Promise<ModelChoice>;
}

export async function selectModel(services: Services): Promise<void> {
  const source = await askSource(title(), await sourcesOf(services));
  const { provider, baseUrl, name, toolCalls } = await source.choose();
  await saveSettings('model', { provider, baseUrl, name, toolCalls });
  if (!provider) return;
  const message =
    toolCalls === false
      ? vscode.l10n.t(
          'Skilldesk now uses {0}. It did not call a tool, so it will be asked for JSON text.',
          name ?? provider,
        )
      : vscode.l10n.t('Skilldesk now uses {0}.', name ?? provider);
  showInfo(message);
}

function title(): string {
  return vscode.l10n.t('Select Model');
}

async function sourcesOf(services: Services): Promise<Source[]> {
  const providers = await services.server.request(listProviders, null);
  const agents = await services.server.request(listAgents, null);
  return [
    {
      label: vscode.l10n.t("The editor's models"),
      description: vscode.l10n.t('such as GitHub Copilot; no key needed'),
      choose: () => chooseEditorModel(services),
    },
    ...providers.map(({ id, label, baseUrl }) => ({
      label,
      description: baseUrl,
      choose: () => chooseEndpoint(services, id, baseUrl),
    })),
    {
      label: vscode.l10n.t('Another OpenAI-compatible endpoint'),
      choose: () => chooseEndpoint(services, 'openai', readSetting('model', 'baseUrl')),
    },
    ...agents.map(({ id, label }) => ({
      label,
      description: vscode.l10n.t('the real agent, as you are signed in; for routing only'),
      choose: () => Promise.resolve({ provider: id }),
    })),
    {
      label: vscode.l10n.t('No model'),
      description: vscode.l10n.t('offline estimates only'),
      choose: () => Promise.resolve({}),
    },
  ];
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

async function chooseEditorModel({ server }: Services): Promise<ModelChoice> {
  const items = [...(await editorModels())].map(([id, model]) => ({ label: model.name, description: id }));
  if (items.length === 0) {
    throw new Error(
      vscode.l10n.t('The editor offers no models. Sign in to GitHub Copilot, or choose another provider.'),
    );
  }
  const picked = await answered(vscode.window.showQuickPick(items, { title: title(), ignoreFocusOut: true }));
  const choice = { provider: EDITOR_PROVIDER, name: picked.description };
  return {
    ...choice,
    ...(await withProgress(vscode.l10n.t('Testing {0}…', picked.label), (token) =>
      server.request(testModel, { choice }, token),
    )),
  };
}
