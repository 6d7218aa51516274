// Each server here enforces what a provider is known to do.
import dns from 'node:dns';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { networkVariables } from '../../../client/src/models/network';
import { delegatedChat } from '../../../server/src/api/models';
import { ask } from '../../../server/src/engines/models/ask';
import { clearModelCache } from '../../../server/src/engines/models/cache';
import { endpointOf } from '../../../server/src/engines/models/endpoint';
import { remoteModel } from '../../../server/src/engines/models/remote';
import { choiceForm } from '../../../server/src/engines/routing/choice';
import { answer } from '../../../server/src/testing/evals/answer';
import { listen } from '../../support/loopback';
import { folderOf } from '../../support/skills';

// A wait only moves the clock.
vi.mock('node:timers/promises', () => ({
  async setTimeout(ms, _, { signal }) {
    const end = Date.now() + ms;
    await new Promise((resolve) => setImmediate(resolve));
    signal?.throwIfAborted();
    vi.setSystemTime(Math.max(end, Date.now()));
  },
}));

let cache: string;
let models = 0;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.stubEnv('SKILLDESK_CACHE_DIR', (cache = folderOf({})));
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const hello = { messages: [{ role: 'user', text: 'Hello' }] } as const;
const ok = (body) => ({ status: 200, body });
const says = (message, usage = {}, finish_reason = 'stop') =>
  ok({ choices: [{ message, finish_reason }], usage });
const HI = says({ content: 'Hi' });
const refuses = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });
const callOf = (name, input, more = {}) => ({
  id: 'c1',
  function: { name, arguments: JSON.stringify(input) },
  ...more,
});
const pick = (model, names = ['a', 'b']) => ask(model, hello, choiceForm('skill', names));
const evaluate = (model) =>
  answer(model, {
    prompt: 'Sum it up.',
    skillFiles: new Map(),
    caseFiles: new Map([['a.md', '/a.md']]),
    workspace: { read: () => ({ text: 'Contents' }) } as never,
  });

async function serve(reply, choose: (origin) => object = () => ({})) {
  const bodies = [];
  const server = http.createServer(async (request, response) => {
    bodies.push(await json(request));
    const { status, headers = {}, body } = reply(bodies.at(-1), request);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${await listen(server)}`;
  const endpoint = endpointOf({ baseUrl: `${origin}/v1`, name: `model-${models++}`, ...choose(origin) });
  const onWait = vi.fn();
  return { origin, bodies, onWait, model: remoteModel(endpoint, 'secret', onWait) };
}

describe('a prompt that the server cuts', () => {
  const outcome = async (words, prompt_tokens) => {
    const { model } = await serve(() => says({ content: 'Hi' }, { prompt_tokens }));
    return model.chat({ ...hello, system: ' word'.repeat(words) }).catch((error) => error);
  };

  it.each([
    [9000, 4096],
    [4300, 4096],
    [2700, 2050],
    [9000, 3000],
  ])('is an error: %i tokens sent, %i read', async (sent, read) => {
    expect((await outcome(sent, read)).message).toContain('OLLAMA_CONTEXT_LENGTH');
  });

  it.each([
    [4000, 4096],
    [4000, 3100],
    [9000, 0],
  ])('is not suspected: %i tokens sent, %i counted', async (sent, read) => {
    expect((await outcome(sent, read)).text).toBe('Hi');
  });
});

describe('a rate limit', () => {
  const perMinute = (allowed, refusal) => {
    let [start, used] = [Date.now(), 0];
    return () => {
      if (Date.now() - start >= 60_000) [start, used] = [Date.now(), 0];
      return used++ < allowed ? HI : refusal;
    };
  };

  it.each([
    ['with Retry-After', refuses(429, 'Slow down', { 'retry-after': '60' })],
    ['without it', refuses(429, 'Slow down')],
    ['of DashScope', refuses(429, 'insufficient_quota: see error-code#token-limit')],
  ])('%s loses no request', async (_, refusal) => {
    const { model, onWait } = await serve(perMinute(3, refusal));
    const fiveInTurn = async () => {
      const texts = [];
      while (texts.length < 5) texts.push((await model.chat(hello)).text);
      return texts;
    };
    const texts = await Promise.all([fiveInTurn(), fiveInTurn(), fiveInTurn(), fiveInTurn()]);
    expect(texts.flat()).toEqual(Array(20).fill('Hi'));
    expect(onWait.mock.calls[0][0]).toMatch(/^Waiting \d+ s for the rate limit/);
  });

  it('holds back a new request, and can be cancelled', async () => {
    const { model, onWait, bodies } = await serve(perMinute(0, refuses(429, '', { 'retry-after': '60' })));
    const cancellation = new AbortController();
    onWait.mockImplementation(() => cancellation.abort());
    await expect(model.chat(hello, { signal: cancellation.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    const second = new AbortController();
    const held = model.chat(hello, { signal: second.signal });
    second.abort();
    await expect(held).rejects.toMatchObject({ name: 'AbortError' });
    expect(bodies).toHaveLength(1);
  });

  it('that never lifts is waited for ten minutes in all', async () => {
    const { model } = await serve(() => refuses(429, 'Daily limit', { 'retry-after': '60' }));
    const start = Date.now();
    for (let count = 0; count < 6; count++)
      await expect(model.chat(hello)).rejects.toMatchObject({ kind: 'rate-limit' });
    expect(Date.now() - start).toBe(600_000);
  });

  it.each([
    ['86400', 'wait 24 h'],
    ['900', 'wait 15 min'],
  ])('with a Retry-After of %s says to %s', async (seconds, advice) => {
    const { model } = await serve(() => refuses(429, 'Limit', { 'retry-after': seconds }));
    await expect(model.chat(hello)).rejects.toThrow(advice);
  });

  it("of the editor's model is waited out too", async () => {
    const end = Date.now() + 60_000;
    const model = delegatedChat({ provider: 'vscode', name: 'blocked' }, async () =>
      Date.now() < end ? { kind: 'rate-limit', detail: 'Blocked' } : ({ text: 'Hi' } as never),
    );
    expect((await model.chat(hello)).text).toBe('Hi');
  });
});

describe('an eval that reads a file sends back', () => {
  const read = (more = {}) => [callOf('read_file', { path: 'a.md' }, more)];
  const DONE = { text: 'Hi', filesRead: ['a.md'] };

  it.each([
    ["DeepSeek's reasoning", { reasoning_content: 'Read it first.', tool_calls: read() }],
    ['its empty reasoning', { reasoning_content: '', tool_calls: read() }],
    [
      "Gemini's signature",
      { tool_calls: read({ extra_content: { google: { thought_signature: 'c2ln' } } }) },
    ],
    [
      "OpenRouter's details",
      { reasoning_details: [{ type: 'reasoning.encrypted', data: 'c2ln' }], tool_calls: read() },
    ],
  ])('%s', async (_, turn) => {
    const { model, bodies } = await serve(({ messages }) => (messages.length > 2 ? HI : says(turn)));
    expect(await evaluate(model)).toEqual(DONE);
    expect(bodies[1].messages[2]).toMatchObject(turn);
  });

  it('no field that the server did not send', async () => {
    const { model } = await serve(({ messages: [, , turn] }) => {
      if (!turn) return says({ reasoning: 'Read it first.', tool_calls: read() });
      return 'reasoning_content' in turn ? refuses(400, 'reasoning_content is unsupported') : HI;
    });
    expect(await evaluate(model)).toEqual(DONE);
  });

  it("Anthropic's thinking blocks", async () => {
    const content = [
      { type: 'thinking', thinking: 'Read it first.', signature: 'c2ln' },
      { type: 'redacted_thinking', data: 'aGlk' },
      { type: 'tool_use', id: 't1', name: 'read_file', input: { path: 'a.md' } },
    ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    const { model, bodies } = await serve(
      ({ messages }) =>
        ok({ type: 'message', usage, content: messages[1] ? [{ type: 'text', text: 'Hi' }] : content }),
      () => ({ provider: 'anthropic' }),
    );
    expect(await evaluate(model)).toEqual(DONE);
    expect(bodies[1].messages[1].content).toEqual(content);
  });

  it("OpenAI's reasoning, on the API where its models take tools", async () => {
    const thought = { type: 'reasoning', id: 'rs_1', encrypted_content: 'c2ln', summary: [] };
    const call = {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'c1',
      name: 'read_file',
      arguments: '{"path":"a.md"}',
    };
    const text = {
      type: 'message',
      role: 'assistant',
      id: 'm1',
      content: [{ type: 'output_text', text: 'Hi', annotations: [] }],
    };
    const { model, bodies } = await serve(({ input }, { url }) => {
      if (url !== '/v1/responses') return refuses(400, 'To use function tools, use /v1/responses.');
      const output = input.some(({ type }) => type === 'function_call_output') ? [text] : [thought, call];
      return ok({ id: 'r1', output, usage: { input_tokens: 1, output_tokens: 1 } });
    });
    expect(await evaluate(model)).toEqual(DONE);
    expect(bodies).toHaveLength(3);
    expect(bodies[2].store).toBe(false);
    expect(bodies[2].input).toContainEqual(expect.objectContaining({ encrypted_content: 'c2ln' }));
  });
});

describe('the output limit', () => {
  it.each([
    [
      'keeps a low balance usable',
      ({ max_tokens = 65_536 }) => (max_tokens > 12_000 ? refuses(402, 'Fewer max_tokens') : HI),
    ],
    [
      'is dropped where it is too high',
      ({ max_tokens }) => (max_tokens > 4096 ? refuses(400, 'max_tokens is too large') : HI),
    ],
    [
      'is renamed on request',
      (body) => (body.max_completion_tokens ? HI : refuses(400, "Use 'max_completion_tokens' instead.")),
    ],
    [
      'costs no long answer',
      ({ max_tokens }) =>
        max_tokens ? says({ content: 'H' }, { completion_tokens: max_tokens }, 'length') : HI,
    ],
  ])('%s', async (_, reply) => {
    expect((await (await serve(reply)).model.chat(hello)).text).toBe('Hi');
  });
});

describe('what a refusal has shown', () => {
  const names = ['a', ...Array.from({ length: 80 }, (_, index) => `skill-${index}`)];
  const PICKED = says({ content: '{"skill":"a"}' });

  it.each([
    ['a large enum', ({ tools }) => tools[0].function.parameters.properties.skill.enum, 'Invalid argument.'],
    ['a forced call', (body) => body.tool_choice, 'Unsupported tool_choice'],
    ['tools', (body) => body.tools, 'It does not support tools'],
  ])(
    'keeps %s out of later requests, until the cache is cleared or a day old',
    async (_, isRefused, message) => {
      const { model, bodies } = await serve((body) => (isRefused(body) ? refuses(400, message) : PICKED));
      const requests = async () => {
        expect(await pick(model, names)).toMatchObject({ name: 'a' });
        return bodies.splice(0).length;
      };
      expect([await requests(), await requests()]).toEqual([2, 1]);
      await clearModelCache();
      expect(await requests()).toBe(2);
      vi.setSystemTime(Date.now() + 25 * 3600_000);
      expect(await requests()).toBe(2);
    },
  );

  it.each([
    ['{"version":1,"time":1000,"quirks":["no-forced-call"]}', undefined],
    ['{"version":1,"ti', 'required'],
  ])('is read from %s', async (stored, toolChoice) => {
    vi.setSystemTime(2000);
    const { model, bodies } = await serve((body) =>
      body.tool_choice ? refuses(400, 'tool_choice') : PICKED,
    );
    await pick(model);
    fs.writeFileSync(`${cache}/endpoints/${fs.readdirSync(`${cache}/endpoints`)[0]}`, stored);
    await pick(model);
    expect(bodies[2].tool_choice).toBe(toolChoice);
  });

  it('lets an eval go on without tools', async () => {
    const { model } = await serve(({ tools }) => (tools ? refuses(400, 'It does not support tools') : HI));
    expect(await evaluate(model)).toMatchObject({ text: 'Hi' });
  });
});

it("keeps Azure's api-version, and sends its key header", async () => {
  const path = '/openai/deployments/mine/chat/completions?api-version=2024-10-21';
  const { model } = await serve(
    (_, { url, headers }) =>
      url === path && headers['api-key'] === 'secret' ? HI : refuses(404, 'No resource'),
    (origin) => ({ baseUrl: origin + path }),
  );
  expect((await model.chat(hello)).text).toBe('Hi');
  expect(() => endpointOf({ baseUrl: 'http://127.0.0.1/v1?api-version=1&key=k', name: 'm' })).toThrow(
    'any query parameter',
  );
});

describe('a proxy', () => {
  // Only the proxy knows this name, and no look-up leaves the machine.
  const behindProxy = () => ({ baseUrl: 'http://model.test/v1' });
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) vi.stubEnv(name, '');
    const { lookup } = dns;
    vi.spyOn(dns, 'lookup').mockImplementation(((host, ...rest) =>
      host === '127.0.0.1'
        ? Reflect.apply(lookup, dns, [host, ...rest])
        : setImmediate(rest.at(-1), Object.assign(new Error(host), { code: 'ENOTFOUND' }))) as never);
  });

  it('carries the request, unless NO_PROXY names the host', async () => {
    const { model, origin } = await serve((_, { url }) => says({ content: url }), behindProxy);
    vi.stubEnv('HTTP_PROXY', origin);
    expect((await model.chat(hello)).text).toBe('http://model.test/v1/chat/completions');
    vi.stubEnv('NO_PROXY', 'model.test');
    await expect(model.chat(hello)).rejects.toMatchObject({ kind: 'unreachable' });
  });

  it('is named when it refuses or is unusable, without its password', async () => {
    const { model, origin } = await serve(() => refuses(407, 'Sign in'), behindProxy);
    for (const proxy of [
      origin.replace('//', '//me:hunter2@'),
      'http://me:hunter2@proxy.test',
      'http://me:hunter2@',
      'socks5://proxy.test',
    ]) {
      vi.stubEnv('HTTP_PROXY', proxy);
      await expect(model.chat(hello), proxy).rejects.toMatchObject({
        kind: 'proxy',
        message: expect.not.stringContaining('hunter2'),
      });
    }
  });

  it('is not used for this machine', async () => {
    vi.stubEnv('HTTP_PROXY', (await serve(() => refuses(502, 'No route'))).origin);
    expect((await (await serve(() => HI)).model.chat(hello)).text).toBe('Hi');
  });

  it("comes from the user's editor settings, never the workspace's", () => {
    const variables = (scope) =>
      networkVariables({ inspect: (key) => key === 'proxy' && { [scope]: 'http://proxy.test' } } as never);
    expect(variables('globalValue')).toMatchObject({ https_proxy: 'http://proxy.test' });
    expect(variables('workspaceValue')).not.toHaveProperty('https_proxy');
  });
});

describe('a model without tools', () => {
  const ANSWER = says({ content: '{"skill": "a", "reason": "It fits."}' });
  const schemasIn = (bodies) =>
    bodies.map((body) => body.response_format?.json_schema.schema.properties.skill);

  it.each([
    ['ollama', true],
    ['llama.cpp', true],
    ['openai', false],
  ])('at %s is held to the schema: %s', async (provider, isHeld) => {
    const { model, bodies } = await serve(
      () => ANSWER,
      () => ({ provider, toolCalls: false }),
    );
    await pick(model);
    expect(schemasIn(bodies).map((schema) => schema?.enum.includes('b') ?? false)).toEqual([isHeld]);
  });

  it.each([
    ['nothing', says({ content: '' })],
    ['blanks until it is cut off', says({ content: '{ \n\n\n' }, {}, 'length')],
  ])('is asked again without the schema under which it wrote %s', async (_, stuck) => {
    const { model, bodies } = await serve(
      (body) => (body.response_format ? stuck : ANSWER),
      () => ({ provider: 'ollama', toolCalls: false }),
    );
    await pick(model);
    expect(schemasIn(bodies).map(Boolean)).toEqual([true, false]);
  });

  it.each([429, 503])('keeps the schema after a passing HTTP %i', async (status) => {
    const replies = [refuses(status, 'Busy. See the log for more information.')];
    const { model, bodies } = await serve(
      () => replies.shift() ?? ANSWER,
      () => ({ provider: 'ollama', toolCalls: false }),
    );
    await pick(model);
    expect(schemasIn(bodies).map(Boolean)).toEqual([true, true]);
  });

  it('is asked without the schema once its server has failed on one', async () => {
    const { model, bodies } = await serve(
      (body) => (body.response_format ? refuses(500, 'Failed to parse grammar') : ANSWER),
      () => ({ provider: 'llama.cpp', toolCalls: false }),
    );
    await pick(model);
    await pick(model, ['a', 'c']);
    expect(schemasIn(bodies).map(Boolean)).toEqual([true, false, false]);
  });
});
