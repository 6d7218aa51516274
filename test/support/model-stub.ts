import http from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './loopback';

// A scripted chat model on a loopback port. It speaks OpenAI's and Anthropic's formats, and needs no test framework.

/** A request, the same for both formats. */
export interface StubRequest {
  format: 'openai' | 'anthropic';
  system: string;
  messages: { role: string; text: string }[];
  /** The last message's text. */
  last: string;
  tools: { name: string; parameters }[];
  apiKey: string | undefined;
  /** As it came. */
  body;
}

/** A string is a reply's text. */
type StubReply =
  | string
  | { text?: string; calls?: { name: string; input: unknown }[]; finish?: string | null }
  | { status: number; body?: unknown; headers?: Record<string, string> };

export type Script = (request: StubRequest) => StubReply | Promise<StubReply>;

/** Answers in the form that was asked for: a call of the first tool, or else JSON text. */
export function answer(request: StubRequest, input: unknown): StubReply {
  const [tool] = request.tools;
  return tool ? { calls: [{ name: tool.name, input }] } : JSON.stringify(input);
}

/** Plays the router's model: picks the skill (or `none`), and then gives its arguments. */
export function routeTo(request: StubRequest, skill: string, args = {}): StubReply {
  const asksForArguments = request.system.includes('Give the arguments');
  return answer(request, asksForArguments ? args : { reason: 'Scripted.', skill });
}

/** A failure that asks for no wait before a retry. */
export function fail(status: number, message = 'Scripted failure'): StubReply {
  return { status, body: { error: { message } }, headers: { 'retry-after': '0' } };
}

/** For timeouts and cancelling. */
export function neverAnswer(): Promise<StubReply> {
  return new Promise(() => {});
}

/** `script` may be replaced at any time. Call `close` when done. */
export async function startModelStub(script: Script, port = 0) {
  const server = http.createServer(async (incoming, response) => {
    const reply = await replyTo(incoming).catch((error) => ({ status: 400, body: String(error) }));
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply['headers'] });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  const url = `http://127.0.0.1:${await listen(server, port)}/v1`;
  const stub = {
    url,
    script,
    requests: [] as StubRequest[],
    flags: ['--provider', 'openai', '--base-url', url, '--model', 'stub'],
    /** The value of `skilldesk.model`. */
    settings: { provider: 'openai', baseUrl: url, name: 'stub' },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };

  async function replyTo(incoming: http.IncomingMessage) {
    if (incoming.url?.startsWith('/v1/models')) return { status: 200, body: { data: [{ id: 'stub' }] } };
    if (incoming.url === '/v1/embeddings') return { status: 200, body: sameVectors(await json(incoming)) };
    const format = FORMATS[incoming.url ?? ''];
    if (!format) return { status: 404, body: 'No such path' };
    const request = readRequest(format, await json(incoming), incoming.headers);
    stub.requests.push(request);
    const reply = await stub.script(request);
    if (typeof reply !== 'string' && 'status' in reply) return reply;
    const { text = '', calls = [], finish = undefined } = typeof reply === 'string' ? { text: reply } : reply;
    return { status: 200, body: (format === 'openai' ? openAiReply : anthropicReply)(text, calls, finish) };
  }
  return stub;
}

const FORMATS = { '/v1/chat/completions': 'openai', '/v1/messages': 'anthropic' };

function sameVectors({ input }) {
  return { data: input.map((_, index) => ({ index, embedding: [1, 0] })) };
}

function readRequest(format, body, headers): StubRequest {
  const all = body.messages.map(({ role, content }) => ({
    role: content?.[0]?.type === 'tool_result' ? 'tool' : role,
    text: textOf(content),
  }));
  return {
    format,
    system: textOf(body.system) || (all.find(({ role }) => role === 'system')?.text ?? ''),
    messages: all.filter(({ role }) => role !== 'system'),
    last: all.at(-1).text,
    tools: (body.tools ?? []).map(
      (tool) => tool.function ?? { name: tool.name, parameters: tool.input_schema },
    ),
    apiKey: headers['x-api-key'] || headers.authorization?.replace('Bearer ', ''),
    body,
  };
}

function textOf(content): string {
  return Array.isArray(content)
    ? content.map((part) => part.text ?? textOf(part.content)).join('')
    : (content ?? '');
}

function openAiReply(text, calls, finish = calls.length > 0 ? 'tool_calls' : 'stop') {
  const toolCalls = calls.map(({ name, input }, position) => ({
    id: `call_${position}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = {
    role: 'assistant',
    content: text || null,
    ...(calls.length > 0 && { tool_calls: toolCalls }),
  };
  return {
    object: 'chat.completion',
    choices: [{ index: 0, message, finish_reason: finish }],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  };
}

function anthropicReply(text, calls, finish = calls.length > 0 ? 'tool_use' : 'end_turn') {
  const uses = calls.map((call, position) => ({ type: 'tool_use', id: `toolu_${position}`, ...call }));
  return {
    type: 'message',
    role: 'assistant',
    content: [...(text ? [{ type: 'text', text }] : []), ...uses],
    stop_reason: finish,
    usage: { input_tokens: 100, output_tokens: 10 },
  };
}
