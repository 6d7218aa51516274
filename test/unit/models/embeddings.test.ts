import fs from 'node:fs';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { prepareQuery } from '../../../server/src/matching/query';
import { Ranker } from '../../../server/src/matching/ranker';
import { embedderOf } from '../../../server/src/engines/models/embeddings/embeddings';
import { startEmbeddingStub } from '../../support/embedding-stub';
import { NAP_PLANNER, SLEEP } from '../../support/rivals';
import { folderOf } from '../../support/skills';

const ranker = Ranker.of([
  { name: 'nap-planner', description: NAP_PLANNER },
  { name: 'poet', description: 'Rhymes verse. Not for lullabies to an infant.' },
]);
const PARAPHRASE = 'my infant will not sleep';
let stub, cache;

beforeEach(async () => {
  stub = await startEmbeddingStub(SLEEP, /婴儿/);
  onTestFinished(() => stub.close());
  vi.stubEnv('SKILLDESK_CACHE_DIR', (cache = folderOf({})));
});

const connect = (model = 'stub') => embedderOf({ ...stub.settings, model }, () => 'secret-key');

async function winner(text, embeddings = connect()) {
  const query = prepareQuery(text);
  await embeddings.prepare(ranker, [query]);
  return ranker.winner(query, { similarity: embeddings.similarity(ranker, query) })?.name;
}

test('meaning finds what words miss, and still answers none on a model whose cosines are all high', async () => {
  expect(ranker.winner(prepareQuery(PARAPHRASE))).toBeUndefined();
  expect(await winner(PARAPHRASE)).toBe('nap-planner');
  expect(await winner('Who won the cup?')).toBeUndefined();
  expect(stub.authorization).toBe('Bearer secret-key');
});

test('there is no similarity before the vectors are there, or in a language that the model cannot read', async () => {
  const [embeddings, english, chinese] = [
    connect(),
    prepareQuery(PARAPHRASE),
    prepareQuery('婴儿晚上不睡觉'),
  ];
  expect(embeddings.similarity(ranker, english)).toBeUndefined();
  await embeddings.prepare(ranker, [english, chinese]);
  expect(embeddings.similarity(ranker, english)).toBeDefined();
  expect(embeddings.similarity(ranker, chinese)).toBeUndefined();
});

test('vectors are kept on disk by model and text', async () => {
  await winner(PARAPHRASE);
  const asked = stub.texts.splice(0);
  expect(await winner('the infant is awake')).toBe('nap-planner');
  expect(stub.texts.splice(0)).toEqual(['the infant is awake']);
  await winner(PARAPHRASE, connect('another'));
  expect(stub.texts.toSorted()).toEqual(asked.toSorted());
});

test('another endpoint does not get the vectors of a model of the same name', async () => {
  await winner(PARAPHRASE);
  const other = await startEmbeddingStub(SLEEP, /婴儿/);
  onTestFinished(() => other.close());
  await winner(
    PARAPHRASE,
    embedderOf({ ...other.settings, model: 'stub' }, () => ''),
  );
  expect(other.texts.toSorted()).toEqual(stub.texts.toSorted());
});

test('a damaged cache is rebuilt', async () => {
  await winner(PARAPHRASE);
  const { length } = stub.texts.splice(0);
  for (const [at, file] of fs.readdirSync(`${cache}/embeddings`).entries())
    fs.truncateSync(`${cache}/embeddings/${file}`, at * 5);
  expect(await winner(PARAPHRASE)).toBe('nap-planner');
  expect(stub.texts).toHaveLength(length);
});

test('cached vectors of another length are fetched anew', async () => {
  await winner('Who won the cup?');
  stub.dimensions = 64;
  expect(await winner(PARAPHRASE)).toBe('nap-planner');
  expect(stub.texts.filter((text) => text.startsWith('poet'))).toHaveLength(2);
});

test.each([
  [401, 'key'],
  [429, 'rate-limit'],
  [500, 'server'],
])('status %d is one clear error without the key', async (status, kind) => {
  stub.status = status;
  const error = await winner(PARAPHRASE).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind, message: expect.not.stringContaining('secret-key') });
});

test('half a choice is refused', () => {
  expect(() => embedderOf({ model: 'stub' }, () => '')).toThrow(/both a base URL and a name/);
});
