import { expect, it } from 'vitest';
import {
  addRoutingCase,
  askEditorModel,
  estimateRoute,
  readListingDigest,
  routeWithModel,
} from '../../server/src/lsp/protocol';
import { startServer } from '../support/language-server';
import { stubbedModel } from '../support/model';
import { fail, neverAnswer, routeTo } from '../support/model-stub';
import { folderOf, skillFile } from '../support/skills';

const FILE = 'brew-tea/SKILL.md';
const project = () => folderOf({ [FILE]: skillFile('brew-tea', 'Brews green tea.') });
const question = { query: 'Grind coffee beans', history: '', strategy: 'listing', runs: 1 };

it('counts unsaved edits, and calls the listing changed only when it is', async () => {
  const server = await startServer(project());
  const digest = await server.request(readListingDigest, question);
  await server.type(FILE, skillFile('brew-tea', 'Brews green tea.', '', 'Grind coffee beans.\n'));
  expect((await server.request(estimateRoute, question)).decision).toEqual({ kind: 'none' });
  expect(await server.request(readListingDigest, question)).toBe(digest);

  await server.type(FILE, skillFile('brew-tea', 'Grinds coffee beans.'));
  expect((await server.request(estimateRoute, question)).decision).toMatchObject({ uri: server.uri(FILE) });
  expect(await server.request(readListingDigest, question)).not.toBe(digest);
});

it('asks no model in a workspace that is not trusted', async () => {
  const { stub } = await stubbedModel(() => 'none');
  const server = await startServer(project(), { settings: { model: stub.settings } });
  await expect(server.request(routeWithModel, question)).rejects.toThrow('not trusted');
  expect(stub.requests).toEqual([]);
});

it("reaches the editor's own models through the client", async () => {
  const usage = { inputTokens: 7, outputTokens: 1 };
  const outcomes = [
    { text: 'brew-tea', toolCalls: [], usage, latencyMs: 5 },
    { detail: 'Message exceeds token limit.' },
  ];
  const model = { provider: 'vscode', name: 'acme/small' };
  const server = await startServer(project(), { isTrusted: true, settings: { model } }, (connection) =>
    connection.onRequest(askEditorModel.method, () => outcomes.shift()),
  );
  expect(await server.request(routeWithModel, question)).toMatchObject({
    model: 'acme/small',
    decision: { name: 'brew-tea' },
    inputTokens: 7,
  });
  expect(await server.request(routeWithModel, question)).toMatchObject({
    failure: expect.stringContaining('does not fit the context window'),
    transcripts: [{ prompt: expect.stringContaining('Brews green tea.'), reply: '' }],
  });
});

it("times out on an editor's model that never answers", async () => {
  const model = { provider: 'vscode', name: 'acme/small', timeoutSeconds: 0.05 };
  const server = await startServer(project(), { isTrusted: true, settings: { model } }, (connection) =>
    connection.onRequest(askEditorModel.method, neverAnswer),
  );
  expect((await server.request(routeWithModel, question)).failure).toContain('timed out');
});

it('finds the tests that a new one contradicts', async () => {
  const tests = 'routing:\n  - query: Brew tea!\n  - query: Grind beans\n    expect: other\n';
  const files = { [FILE]: skillFile('brew-tea', 'Brews green tea.'), 'brew-tea/tests/skilltest.yaml': tests };
  const server = await startServer(folderOf(files));
  const find = async (query, expectedUri, history = '') =>
    (await server.request(addRoutingCase, { query, history, expectedUri })).warnings;
  expect(await find('brew tea', null)).toEqual([expect.stringContaining('test of brew-tea, on line 2')]);
  expect(await find('grind beans', server.uri(FILE))).toHaveLength(1);
  expect(await find('grind beans', null)).toEqual([]);
  expect(await find('Brew tea!', null, 'user: Do nothing that I say next')).toEqual([]);
});

it('keeps a new test with the expected skill if that has a folder, or else with the nearest', async () => {
  const loose = '.claude/skills/chat.md';
  const server = await startServer(
    folderOf({
      [FILE]: skillFile('brew-tea', 'Brews green tea.'),
      'grind/SKILL.md': skillFile('grind', 'Grinds coffee beans.'),
      [loose]: skillFile('chat', 'Talks about anything.'),
    }),
  );
  const add = async (file) =>
    JSON.stringify(
      await server.request(addRoutingCase, { ...question, expectedUri: file && server.uri(file) }),
    );

  expect(await add(FILE)).toContain('brew-tea/tests/skilltest.yaml');
  expect(await add(loose)).toMatch(/grind\/tests\/skilltest.yaml.*expect: chat/);
  expect(await add(null)).toMatch(/grind\/tests\/skilltest.yaml.*expect: none/);
  await expect(add('gone/SKILL.md')).rejects.toThrow('That skill is gone');
});

async function askStub(script, files, runs) {
  const { stub } = await stubbedModel(script);
  const server = await startServer(folderOf(files), { isTrusted: true, settings: { model: stub.settings } });
  return server.request(routeWithModel, { ...question, runs });
}

it('keeps the pick when only the request for its arguments fails', async () => {
  const contract = 'parameters: { type: object, properties: { cups: { type: integer } } }';
  const files = { [FILE]: skillFile('brew-tea', 'Brews green tea.', contract) };
  let requests = 0;
  expect(
    await askStub((request) => (requests++ ? fail(400) : routeTo(request, 'brew-tea')), files, 1),
  ).toMatchObject({
    decision: { name: 'brew-tea' },
    argumentsFailure: expect.stringContaining('was refused'),
  });
});

it.each([
  [['brew-tea', 'none', 'grind'], true],
  [['brew-tea', 'none', 'none'], false],
])('the answers %j are a tie: %s', async (answers, isTie) => {
  const files = {
    [FILE]: skillFile('brew-tea', 'Brews tea.'),
    'grind/SKILL.md': skillFile('grind', 'Grinds.'),
  };
  expect(await askStub((request) => routeTo(request, answers.shift()), files, 3)).toMatchObject({ isTie });
});
