import * as vscode from 'vscode';
import { askEditorModel, readApiKey } from '../../../server/src/lsp/protocol';
import { registerCommand, type Feature } from '../feature';
import { pick, showInfo } from '../prompts';
import { chatWithEditorModel } from './editor-models';
import { Keys } from './keys';
import { selectEmbeddingModel } from './select-embedding-model';
import { selectModel } from './select-model';

export const activateModels: Feature = (services) => {
  const { context, server } = services;
  const keys = new Keys(context.secrets);
  context.subscriptions.push(
    server.answer(readApiKey, async ({ baseUrl }) => (await keys.get(baseUrl)) ?? null),
    server.answer(askEditorModel, ({ model, request }, token) => chatWithEditorModel(model, request, token)),
  );
  registerCommand(services, 'skilldesk.selectModel', () => selectModel(services));
  registerCommand(services, 'skilldesk.selectEmbeddingModel', () => selectEmbeddingModel(services));
  registerCommand(services, 'skilldesk.forgetApiKey', () => forgetApiKey(keys));
};

async function forgetApiKey(keys: Keys): Promise<void> {
  const baseUrls = await keys.baseUrls();
  if (baseUrls.length === 0) return showInfo(vscode.l10n.t('No API key is saved.'));
  const placeHolder = vscode.l10n.t("Which endpoint's key should be removed?");
  const items = baseUrls.map((label) => ({ label }));
  const { label: baseUrl } = await pick(items, { placeHolder });
  await keys.set(baseUrl, undefined);
  showInfo(vscode.l10n.t('The key for {0} was removed.', baseUrl));
}
