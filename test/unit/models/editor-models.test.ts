import { expect, it, vi } from 'vitest';
import * as vscode from 'vscode';
import { chatWithEditorModel } from '../../../client/src/models/editor-models';

const sendRequest = vi.hoisted(() => vi.fn());

vi.mock('vscode', () => ({
  l10n: { t: (text) => text },
  lm: {
    selectChatModels: async () => [
      {
        vendor: 'acme',
        id: 'small',
        maxInputTokens: 200,
        sendRequest,
        countTokens: async (text) => text.length,
      },
    ],
  },
  LanguageModelChatToolMode: { Auto: 1, Required: 2 },
  LanguageModelChatMessage: {
    User: (content) => ({ role: 'user', content }),
    Assistant: (content) => ({ role: 'assistant', content }),
  },
  LanguageModelError: class extends Error {
    code = 'Blocked';
  },
  LanguageModelTextPart: class {
    constructor(public value) {}
  },
  LanguageModelToolCallPart: class {
    constructor(
      public callId,
      public name,
      public input,
    ) {}
  },
  LanguageModelToolResultPart: class {
    constructor(
      public callId,
      public content,
    ) {}
  },
}));

const call = { id: 'c1', name: 'read', input: { path: 'a.md' } };
const request = {
  system: 'Be brief.',
  tools: [{ name: 'read', description: 'Reads.', parameters: { type: 'object' } }],
  mustCallTool: true,
  messages: [
    { role: 'assistant', text: '', toolCalls: [call] },
    { role: 'tool', call, text: 'Contents' },
  ],
} as const;

it('translates a conversation and its streamed reply', async () => {
  const text = (value) => new vscode.LanguageModelTextPart(value);
  sendRequest.mockResolvedValue({
    stream: [text('One '), text('more'), new vscode.LanguageModelToolCallPart('c2', 'read', {})],
  });
  expect(await chatWithEditorModel('acme/small', request, undefined)).toMatchObject({
    text: 'One more',
    toolCalls: [{ id: 'c2', name: 'read', input: {} }],
  });
  const [messages, options] = sendRequest.mock.lastCall;
  expect(messages).toMatchObject([
    { role: 'user', content: [{ value: 'Be brief.' }] },
    { role: 'assistant', content: [{ callId: 'c1', input: call.input }] },
    { role: 'user', content: [{ callId: 'c1', content: [{ value: 'Contents' }] }] },
  ]);
  expect(options).toMatchObject({ toolMode: 2, tools: [{ name: 'read', inputSchema: { type: 'object' } }] });
});

it('names a model that is gone, and a block for too many requests', async () => {
  expect(await chatWithEditorModel('acme/large', request, undefined)).toMatchObject({ kind: 'not-found' });
  sendRequest.mockRejectedValue(new vscode.LanguageModelError('Too many requests'));
  expect(await chatWithEditorModel('acme/small', request, undefined)).toEqual({
    kind: 'rate-limit',
    detail: 'Too many requests',
  });
});

it('does not send a prompt that the model would prune', async () => {
  sendRequest.mockClear();
  const long = { ...request, system: 'x'.repeat(150) };
  expect(await chatWithEditorModel('acme/small', long, undefined)).toMatchObject({
    kind: 'context-overflow',
  });
  expect(sendRequest).not.toHaveBeenCalled();
});
