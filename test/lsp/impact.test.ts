import { expect, test } from 'vitest';
import { movedQueries } from '../../server/src/lsp/protocol';
import { commitAll } from '../support/git';
import { startServer } from '../support/language-server';
import { routingTests, shopSkill } from '../support/shop';
import { folderOf, writeTree } from '../support/skills';

const FILE = 'refunds/SKILL.md';
const refunds = (description) => shopSkill('refunds', description);
const FILES = {
  [FILE]: refunds('Starts a refund.'),
  'refunds/tests/skilltest.yaml': routingTests(['Start a refund', '给我开发票']),
  'parcels/SKILL.md': shopSkill('parcels', 'Tracks a parcel, and reports delays, losses and customs fees.'),
  'parcels/tests/skilltest.yaml': routingTests(['Track the parcel', 'Return a damaged parcel']),
};
const GREEDY = refunds('Starts a refund. 开发票. Return a damaged parcel.');

async function open(folder, options = {}) {
  const server = await startServer(folder, options);
  const lenses = (file) =>
    server.connection.sendRequest('textDocument/codeLens', { textDocument: { uri: server.uri(file) } });
  const title = async (file = FILE) =>
    (await lenses(file))[0].command.title.replace(/^\d+ tokens · |\d+ firmly, \d+ weakly · /g, '');
  return { ...server, lenses, title };
}

test('the lens gains from committed intents, and names their model', async () => {
  const intents = [{ query: '给我开发票', intent: 'refunds: Starts a refund.', model: 'writer' }];
  const server = await open(
    folderOf({ ...FILES, 'skilldesk.intents.json': JSON.stringify({ version: 1, intents }) }),
  );
  expect(await server.title()).toBe('picked for 2/2 test queries · offline estimate with intents by writer');
});

test('the lens follows unsaved text, over the edited skill and over its rival', async () => {
  const server = await open(commitAll(folderOf(FILES)));
  expect(await server.lenses(FILE)).toMatchObject([
    {
      range: { start: { line: 2 } },
      command: { title: '4 tokens · picked for 1/2 test queries · 1 firmly, 0 weakly · offline estimate' },
    },
  ]);
  await server.type(FILE, GREEDY);
  expect(await server.title()).toBe(
    'picked for 2/2 test queries (+1) · takes 1 query from parcels · offline estimate',
  );
  expect(await server.title('parcels/SKILL.md')).toBe(
    'picked for 1/2 test queries (-1) · loses 1 query to refunds · offline estimate',
  );
  expect(await server.request(movedQueries, { uri: server.uri(FILE) })).toMatchObject([
    { query: 'Return a damaged parcel', from: 'parcels', to: 'refunds', effect: 'worse', line: 2 },
    { query: '给我开发票', from: null, to: 'refunds', effect: 'better' },
  ]);
});

test('the lens claims no picks for a description that no target host can read', async () => {
  const server = await open(folderOf(FILES));
  await server.type(FILE, `\n${FILES[FILE]}`);
  expect(await server.title()).toBe('No target host can read this description');
});

test('a commit becomes the new baseline', async () => {
  const folder = commitAll(folderOf(FILES));
  writeTree(folder, { [FILE]: GREEDY });
  const server = await open(folder);
  expect(await server.title()).toContain('(+1)');
  commitAll(folder);
  await expect.poll(server.title).toBe('picked for 2/2 test queries · offline estimate');
});

test('a new name is no change in routing', async () => {
  const server = await open(commitAll(folderOf(FILES)));
  await server.type(FILE, shopSkill('money-back', 'Starts a refund.'));
  expect(await server.title()).toBe('picked for 1/2 test queries · offline estimate');
});

test('without git, edits count from the file as it was opened, also once they are saved', async () => {
  const folder = folderOf(FILES);
  const server = await open(folder);
  await server.type(FILE, FILES[FILE]);
  expect(await server.title()).toBe('picked for 1/2 test queries · offline estimate');
  await server.type(FILE, GREEDY);
  writeTree(folder, { [FILE]: GREEDY });
  await server.connection.sendNotification('textDocument/didSave', {
    textDocument: { uri: server.uri(FILE) },
  });
  expect(await server.title()).toBe(
    'picked for 2/2 test queries (+1) · takes 1 query from parcels · offline estimate',
  );
});

test("it counts another skill's query that should go to no skill", async () => {
  const tests = 'routing:\n  - query: Tune my ukulele\n    expect: none\n';
  const server = await open(folderOf({ ...FILES, 'parcels/tests/skilltest.yaml': tests }));
  await server.type(FILE, refunds('Starts a refund. Tunes a ukulele.'));
  expect(await server.title()).toBe(
    'picked for 1/2 test queries · wrongly takes 1 query that went to no skill · offline estimate',
  );
});

test('without git or tests it says what it can, and it can be turned off', async () => {
  const nearMiss = routingTests([], 'other', ['Track my parcel']);
  const folder = folderOf({
    ...FILES,
    'refunds/tests/skilltest.yaml': '',
    'parcels/tests/skilltest.yaml': nearMiss,
  });
  const server = await open(folder);
  expect(await server.title()).toBe('no test queries for this skill');
  expect(await server.title('parcels/SKILL.md')).toBe('wrongly picked for 1 query · offline estimate');
  expect(await server.lenses('parcels/tests/skilltest.yaml')).toEqual([]);
  expect(await (await open(folder, { settings: { impact: { enabled: false } } })).lenses(FILE)).toEqual([]);
});
