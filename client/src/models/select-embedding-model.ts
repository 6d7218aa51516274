import * as vscode from 'vscode';
import { listProviders, testEmbeddingModel } from '../../../server/src/lsp/protocol';
import { type Services } from '../feature';
import { showInfo } from '../prompts';
import { readSetting, saveSettings } from '../settings';
import { askSource, connect } from './steps';

export async function selectEmbeddingModel(services: Services): Promise<void> {
  const title = vscode.l10n.t('Select Embedding Model');
  const providers = await services.server.request(listProviders, null);
  const sources = [
    ...providers
      .filter(({ hasEmbeddings }) => hasEmbeddings)
      .map(({ label, baseUrl }) => ({ label, description: baseUrl, baseUrl })),
    {
      label: vscode.l10n.t('Another OpenAI-compatible endpoint'),
      baseUrl: readSetting('embeddings', 'baseUrl'),
    },
    {
      label: vscode.l10n.t('No embedding model'),
      description: vscode.l10n.t('rank by words alone'),
      baseUrl: undefined,
    },
  ];
  const { baseUrl } = await askSource(title, sources);
  if (baseUrl === undefined) return saveSettings('embeddings', { baseUrl: undefined, model: undefined });

  const suggestion = { choice: { provider: 'openai', baseUrl, name: readSetting('embeddings', 'model') } };
  const { choice } = await connect(services, title, suggestion, (trial, token) =>
    services.server.request(testEmbeddingModel, trial, token),
  );
  await saveSettings('embeddings', { baseUrl: choice.baseUrl, model: choice.name });
  showInfo(vscode.l10n.t('Skilldesk now also ranks by meaning, with {0}.', choice.name));
}
