import * as vscode from 'vscode';
import type {
  ChatMessage,
  ChatReply,
  ChatRequest,
  ChatFailure,
  ToolCall,
} from '../../../server/src/lsp/protocol';
import { messageOf } from '../errors';

/** The editor's own models by the name that the setting holds. */
export async function editorModels(): Promise<Map<string, vscode.LanguageModelChat>> {
  const models = await vscode.lm.selectChatModels();
  return new Map(models.map((model) => [`${model.vendor}/${model.id}`, model]));
}

export async function chatWithEditorModel(
  name: string,
  request: ChatRequest,
  token: vscode.CancellationToken,
): Promise<ChatReply | ChatFailure> {
  try {
    const model = (await editorModels()).get(name);
    if (model) return await chat(model, request, token);
    return {
      kind: 'not-found',
      detail: vscode.l10n.t('The editor does not offer it now; you may need to sign in.'),
    };
  } catch (error) {
    // Copilot blocks an extension for a while after too many requests.
    const isBlocked = error instanceof vscode.LanguageModelError && error.code === 'Blocked';
    return { kind: isBlocked ? 'rate-limit' : undefined, detail: messageOf(error) };
  }
}

async function chat(
  model: vscode.LanguageModelChat,
  { system, messages, tools = [], mustCallTool }: ChatRequest,
  token: vscode.CancellationToken,
): Promise<ChatReply | ChatFailure> {
  // This API has no system role.
  const all: ChatMessage[] = system ? [{ role: 'user', text: system }, ...messages] : [...messages];
  const inputTokens = await model.countTokens(all.map(({ text }) => text).join('\n'), token);
  const toolTokens = tools.length > 0 ? await model.countTokens(JSON.stringify(tools), token) : 0;
  // Copilot would prune the prompt without a word.
  if (inputTokens + toolTokens > model.maxInputTokens)
    return { kind: 'context-overflow', detail: `${inputTokens + toolTokens} > ${model.maxInputTokens}` };
  const started = performance.now();
  const response = await model.sendRequest(
    all.map(toEditorMessage),
    {
      justification: vscode.l10n.t('Skilldesk asks the model to route and test your skills.'),
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        inputSchema: parameters,
      })),
      toolMode: vscode.LanguageModelChatToolMode[mustCallTool && tools.length === 1 ? 'Required' : 'Auto'],
    },
    token,
  );
  let text = '';
  const toolCalls: ToolCall[] = [];
  for await (const part of response.stream) {
    if (part instanceof vscode.LanguageModelTextPart) text += part.value;
    if (part instanceof vscode.LanguageModelToolCallPart)
      toolCalls.push({ id: part.callId, name: part.name, input: part.input as ToolCall['input'] });
  }
  const latencyMs = Math.round(performance.now() - started);
  const outputTokens = await model.countTokens(
    text + toolCalls.map(({ input }) => JSON.stringify(input)).join(''),
    token,
  );
  return { text, toolCalls, isCut: false, usage: { inputTokens, outputTokens }, latencyMs };
}

function toEditorMessage(message: ChatMessage): vscode.LanguageModelChatMessage {
  const text = new vscode.LanguageModelTextPart(message.text);
  switch (message.role) {
    case 'user':
      return vscode.LanguageModelChatMessage.User([text]);
    case 'tool':
      return vscode.LanguageModelChatMessage.User([
        new vscode.LanguageModelToolResultPart(message.call.id, [text]),
      ]);
    case 'assistant': {
      const calls = (message.toolCalls ?? []).map(
        ({ id, name, input = {} }) => new vscode.LanguageModelToolCallPart(id, name, input),
      );
      return vscode.LanguageModelChatMessage.Assistant(message.text ? [text, ...calls] : calls);
    }
  }
}
