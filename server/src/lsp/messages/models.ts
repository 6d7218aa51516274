import type { HostLabel } from '../../api/catalog';
import type { ChatFailure, LocalServer } from '../../api/models';
import type { ChatReply, ChatRequest, ModelChoice, Provider } from '../../api/types';
import { request } from './message';

export type { ChatMessage, ToolCall } from '../../api/types';
export type { ChatFailure, ChatReply, ChatRequest, LocalServer, ModelChoice };

/** Stands for the editor's own models, which have no endpoint. */
export const EDITOR_PROVIDER = 'vscode';

export const listProviders = request<null, readonly Provider[]>('listProviders');

/** The agents whose programs are installed. */
export const listAgents = request<null, HostLabel[]>('listAgents');

/** The model servers that are running on this machine. */
export const listLocalServers = request<null, LocalServer[]>('listLocalServers');

/** Gives the one spelling of the base URL, under which its key is saved. */
export const checkBaseUrl = request<ModelChoice, string>('checkBaseUrl');

/** A choice that is not saved yet. */
export interface UnsavedChoice {
  readonly choice: ModelChoice;
  readonly apiKey?: string;
}

/** Empty when the endpoint does not say. */
export const listModels = request<UnsavedChoice, string[]>('listModels');

/** Also finds out whether the model can call tools. */
export const testModel = request<UnsavedChoice, { toolCalls: boolean }>('testModel');

export const testEmbeddingModel = request<UnsavedChoice, void>('testEmbeddingModel');

/** Asked of the client: the key saved for exactly this base URL. */
export const readApiKey = request<{ baseUrl: string }, string | null>('readApiKey');

/** Asked of the client: a reply from one of the editor's own models. */
export const askEditorModel = request<{ model: string; request: ChatRequest }, ChatReply | ChatFailure>(
  'askEditorModel',
);
