import { describe, expect, it, vi } from 'vitest';
import { stubbedModel } from '../../support/model';
import { fail, neverAnswer } from '../../support/model-stub';

const KEY = 'sk-0123456789abcdef';
const hello = { messages: [{ role: 'user', text: 'Hello' }] } as const;
const tool = { name: 'read', description: 'Reads a file.', parameters: { type: 'object', properties: {} } };
const completion = (message) => ({ status: 200, body: { choices: [{ message }] } });

describe.each(['openai', 'anthropic'])('the %s format', (provider) => {
  it('carries system text, tools, calls, results and the key', async () => {
    const calls = [{ name: 'read', input: { path: '乙.md' } }];
    const { stub, model } = await stubbedModel(
      () => ({ text: 'One more.', calls }),
      { provider },
      `${KEY}\n`,
    );
    const call = { id: 'first', name: 'read', input: { path: 'a.md' } };
    const reply = await model.chat({
      system: 'Be brief.',
      tools: [tool],
      messages: [
        ...hello.messages,
        { role: 'assistant', text: '', toolCalls: [call] },
        { role: 'tool', call, text: 'Contents' },
      ],
    });
    expect(reply).toMatchObject({
      text: 'One more.',
      toolCalls: calls,
      usage: { inputTokens: 100, outputTokens: 10 },
    });
    expect(stub.requests).toMatchObject([
      {
        format: provider,
        apiKey: KEY,
        system: 'Be brief.',
        tools: [{ name: 'read', parameters: tool.parameters }],
        messages: [
          { role: 'user', text: 'Hello' },
          { role: 'assistant' },
          { role: 'tool', text: 'Contents' },
        ],
      },
    ]);
  });

  it("never sends a key from the provider's own variable", async () => {
    vi.stubEnv(`${provider.toUpperCase()}_API_KEY`, KEY);
    const { stub, model } = await stubbedModel(() => 'Hi', { provider });
    await model.chat(hello);
    expect(stub.requests[0].apiKey).toBeUndefined();
  });

  it.each([
    ['key', 1, fail(401, `Incorrect API key: ${KEY}`)],
    ['key', 1, fail(403, 'No access to this model')],
    ['refused', 1, fail(403, 'Your input was flagged by moderation')],
    ['quota', 1, fail(402, 'Insufficient Balance')],
    ['quota', 1, fail(429, 'insufficient_quota')],
    ['rate-limit', 6, fail(429)],
    ['rate-limit', 1, { status: 429, body: '', headers: { 'retry-after': '3600' } }],
    ['server', 3, fail(529, 'Overloaded')],
    ['server', 3, { ...fail(200), body: { error: { code: 502, message: 'Provider is down' } } }],
    ['context-overflow', 1, fail(400, "This model's maximum context length is 8192 tokens")],
    ['context-overflow', 1, fail(400, 'prompt is too long: 210000 tokens > 200000 maximum')],
    ['context-overflow', 1, fail(500, 'the request exceeds the available context size')],
    ['context-overflow', 1, fail(400, 'Range of input length should be [1, 30720]')],
    ['no-tools', 1, fail(400, 'tiny:latest does not support tools')],
    ['not-found', 1, fail(404)],
    ['malformed', 1, { status: 200, body: '<html>Sign in</html>' }],
    ['malformed', 1, { status: 200, body: { choices: [] } }],
    ['malformed', 1, { status: 200, body: '' }],
  ])('reports %s after %i request(s)', async (kind, requests, reply) => {
    const { stub, model } = await stubbedModel(() => reply, { provider }, KEY);
    const error = await model.chat(hello).catch((error) => error);
    expect(error.kind).toBe(kind);
    expect(error.message).not.toContain(KEY);
    expect(stub.requests).toHaveLength(requests);
  });

  it('does not follow a redirect', async () => {
    const elsewhere = await stubbedModel(() => 'Hi');
    const location = `${elsewhere.stub.url}/chat/completions`;
    const { model } = await stubbedModel(
      () => ({ status: 307, body: '', headers: { location } }),
      { provider },
      KEY,
    );
    await expect(model.chat(hello)).rejects.toThrow(location);
    expect(elsewhere.stub.requests).toEqual([]);
  });
});

it('asks Anthropic to cache the system text', async () => {
  const { stub, model } = await stubbedModel(() => 'Hi', { provider: 'anthropic' });
  await model.chat({ ...hello, system: 'A long listing' });
  expect(stub.requests[0].body.system[0].cache_control).toEqual({ type: 'ephemeral' });
});

it('recovers from a passing failure', async () => {
  const replies = [fail(429), fail(503), 'Hi'];
  const { model } = await stubbedModel(() => replies.shift());
  expect((await model.chat(hello)).text).toBe('Hi');
});

it('tells a timeout from a cancellation and from a server that is down', async () => {
  const impatient = await stubbedModel(neverAnswer, { timeoutSeconds: 0.05 });
  await expect(impatient.model.chat(hello)).rejects.toMatchObject({ kind: 'timeout' });

  const cancellation = new AbortController();
  const { stub, model } = await stubbedModel(() => (cancellation.abort(), neverAnswer()));
  await expect(model.chat(hello, { signal: cancellation.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });

  stub.close();
  await expect(model.chat(hello)).rejects.toMatchObject({ kind: 'unreachable' });
});

it('gives up the options that an endpoint complains of', async () => {
  const { stub, model } = await stubbedModel(({ body }) => {
    if (body.tool_choice) return fail(400, 'This model does not support this tool_choice');
    return body.enable_thinking === false ? 'Hi' : fail(400, 'enable_thinking must be set to false');
  });
  const request = { ...hello, tools: [tool], mustCallTool: true };
  expect((await model.chat(request)).text).toBe('Hi');

  stub.script = () => fail(400, 'Bad tool_choice and enable_thinking');
  await expect(model.chat(request)).rejects.toMatchObject({ kind: 'refused' });
  expect(stub.requests).toHaveLength(4);
});

it.each([
  [{ path: 'a' }, { path: 'a' }],
  ['', {}],
  [undefined, {}],
  ['{"path": ', undefined],
])('reads a bare completion whose arguments are %j', async (given, input) => {
  const { model } = await stubbedModel(() =>
    completion({ tool_calls: [{ function: { name: 'read', arguments: given } }] }),
  );
  expect((await model.chat(hello)).toolCalls).toEqual([{ id: expect.any(String), name: 'read', input }]);
});

it('keeps the key out of a reply, and out of the error about a key that was pasted badly', async () => {
  const echo = await stubbedModel(({ apiKey }) => `You sent ${apiKey}`, {}, KEY);
  expect((await echo.model.chat(hello)).text).toBe('You sent [key]');

  const { model } = await stubbedModel(() => 'Hi', {}, 'first-half\nsecond-half');
  await expect(model.chat(hello)).rejects.toMatchObject({
    kind: 'key',
    message: expect.not.stringContaining('half'),
  });
});
