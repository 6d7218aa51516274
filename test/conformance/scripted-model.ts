import http from 'node:http';
import os from 'node:os';
import { listen } from '../support/loopback';

/** What the model does in one turn. */
export type Move = { say: string } | { call: string; input: object } | 'hang' | 'refuse';

const events = (list: { type?: string }[]) =>
  list
    .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    .join('');

function anthropicReply(move, id: string) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = move.call
    ? [
        { type: 'tool_use', id, name: move.call, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: move.say },
      ];
  return [
    {
      type: 'message_start',
      message: { id: `msg_${id}`, role: 'assistant', model: 'scripted', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: move.call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function openAiReply(move, id: string) {
  const item = move.call
    ? { type: 'function_call', call_id: id, name: move.call, arguments: JSON.stringify(move.input) }
    : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: move.say }] };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    {
      type: 'response.completed',
      response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
    },
  ];
}

function geminiReply(move) {
  const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
  const part = move.call ? { functionCall: { name: move.call, args: move.input } } : { text: move.say };
  return [
    { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata },
  ];
}

const WIRE_FORMATS = [
  { path: /\/v1\/messages(\?|$)/, reply: anthropicReply },
  { path: /\/responses$/, reply: openAiReply },
  { path: /:streamGenerateContent/, reply: geminiReply },
];

/** A loopback model that plays the moves in order, in each agent's wire format, and repeats the last. */
export async function startScriptedModel(moves: Move[]) {
  const requests: string[] = [];
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const format = WIRE_FORMATS.find(({ path }) => path.test(request.url));
    if (!format) return response.writeHead(404).end();
    const move = moves[Math.min(requests.push(body), moves.length) - 1];
    if (move === 'hang') return;
    if (move === 'refuse') {
      const error = { code: 400, type: 'invalid_request_error', message: 'The script refuses.' };
      return response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events(format.reply(move, `call_${requests.length}`)));
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}

/** The variables and files with which a user would point each agent at that model. */
export function signInTo(url: string) {
  const provider = `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`;
  const claudeEnv = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'unused',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  const copilotEnv = {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: url,
    COPILOT_PROVIDER_API_KEY: 'unused',
    COPILOT_MODEL: 'claude-sonnet-4.5',
    // Otherwise it unpacks itself into each fresh home.
    XDG_CACHE_HOME: `${os.tmpdir()}/cache`,
  };
  return {
    env: {
      ...copilotEnv,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'unused',
      GEMINI_MODEL: 'gemini-2.5-pro',
    },
    files: {
      '~/.claude/settings.json': JSON.stringify({ env: claudeEnv }),
      '~/.codex/config.toml': `model = "scripted"\nmodel_provider = "scripted"\n${provider}`,
      '~/.gemini/settings.json': JSON.stringify({ security: { auth: { selectedType: 'gemini-api-key' } } }),
    },
  };
}
