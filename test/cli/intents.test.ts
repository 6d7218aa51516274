import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { stubbedModel } from '../support/model';
import { answer, routeTo } from '../support/model-stub';
import { folderOf, skillFile } from '../support/skills';

const FILE = 'skilldesk.intents.json';
const INTENT = 'brew-tea: Brews a pot of green tea.';
const THIRSTY = 'I am thirsty';
const TESTS = `routing:
  - query: ${THIRSTY}
  - { query: "The same again, please", history: [Something warm to drink] }
`;

/** Each command of one project shares a cache, unless it is given another. */
function project(more = {}) {
  const others = ['a', 'b', 'c', 'd', 'e'].map((name) => [
    `skills/${name}x/SKILL.md`,
    skillFile(`${name}x`, 'Bakes bread.'),
  ]);
  const folder = folderOf({
    ...Object.fromEntries(others),
    'skills/tea/SKILL.md': skillFile('tea', 'Brews a pot of green tea.'),
    'skills/tea/tests/skilltest.yaml': TESTS,
    ...more,
  });
  const own = folderOf({});
  return { folder, cli: (args, cache = own) => skilldesk(folder, args, { SKILLDESK_CACHE_DIR: cache }) };
}

const restating = (request) =>
  request.system.includes('Restate the request')
    ? answer(request, {
        intents: JSON.parse(request.messages[0].text).map(({ id }) => ({ id, intent: INTENT })),
      })
    : routeTo(request, 'tea');
const json = ['--format', 'json'];

it('writes all intents in one blind request, and a job with no model or cache gains', async () => {
  const { folder, cli } = project();
  const { stub } = await stubbedModel(restating);
  expect(await cli(['test'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('1 in doubt') });
  expect((await cli(['intents', ...stub.flags])).exitCode).toBe(0);
  expect(fs.existsSync(path.join(folder, FILE))).toBe(false);
  expect((await cli(['intents', 'skills', '--save'])).exitCode).toBe(0);

  expect(stub.requests).toHaveLength(1);
  expect(stub.requests[0].last).toContain('Something warm');
  expect(JSON.stringify(stub.requests[0].body)).not.toMatch(/Brews|Bakes/);
  const passed = { status: 'passed', trace: { intent: { text: INTENT, model: 'stub' } } };
  expect(JSON.parse((await cli(['test', ...json], folderOf({}))).stdout).cases).toMatchObject([
    passed,
    passed,
  ]);
  expect((await cli(['test', '--no-intents', '--trust-estimate'])).exitCode).toBe(1);
});

it.each([
  [['test'], 2],
  [['route', THIRSTY], 1],
])('%j --intents says how many requests have none, when no model can write them', async (command, count) => {
  expect((await project().cli([...command, '--intents'])).stderr).toContain(`their words alone: ${count}.`);
});

it('reads version 1 of the file, by the request and its earlier turns', async () => {
  const { cli } = project({ [FILE]: fs.readFileSync(path.join(__dirname, 'fixtures/intents-v1', FILE)) });
  const { stdout } = await cli(['route', 'The same again, please', '--history', 'Something warm to drink']);
  expect(stdout).toContain(`Intent, by writer: ${INTENT}`);
  expect((await cli(['route', 'The same again, please'])).stdout).toContain('no skill');
});

it.each([
  '<<<<<<< HEAD',
  '{"version": 2, "intents": []}',
  '{"version": 1, "intents": [{"query": "Tea", "intent": " "}]}',
])('neither ignores nor replaces the file %s', async (text) => {
  const { folder, cli } = project({ [FILE]: text });
  for (const args of [['test'], ['intents', '--save']])
    expect(await cli(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(FILE) });
  expect(fs.readFileSync(path.join(folder, FILE), 'utf8')).toBe(text);
});

it('credits the model only with the doubts that it was asked about', async () => {
  const { cli } = project({
    'skills/tea/tests/skilltest.yaml': `routing: [{ query: ${THIRSTY} }, { query: Brew green tea }]`,
  });
  const { stub } = await stubbedModel(restating);
  const { stdout } = await cli(['test', '--confirm-doubts', ...stub.flags]);
  expect(stdout).toMatch(/Routing +stub, .*\(1 of 2\)\nRouting +offline estimate, .*\(1 of 2\)/);
});

it('takes no intent from a reply that skips a request', async () => {
  const { cli } = project();
  const { stub } = await stubbedModel((request) => answer(request, { intents: [{ id: 1, intent: INTENT }] }));
  expect((await cli(['intents', ...stub.flags])).exitCode).toBe(2);
  expect((await cli(['route', THIRSTY])).stdout).not.toContain('Intent');
});

it.each([
  ['route', THIRSTY],
  ['test', '--runs', '1', '--grep', THIRSTY],
])('%s recalls a shortlist by intent on request', async (...command) => {
  const { cli } = project();
  const { stub } = await stubbedModel(restating);
  const args = [...command, '--strategy', 'shortlist', ...stub.flags];
  await cli([...args, '--intents']);
  await cli(args);
  expect(stub.requests.slice(1).map(({ system }) => system.includes('green tea'))).toEqual([true, false]);
});

it.each([
  [{ intent: INTENT, expect: 'tea' }, 0, { skill: 'tea', confidence: 'firm', intent: INTENT }],
  [{ expect: 'tea' }, 1, { skill: null, confidence: 'none' }],
  [{ expect: null }, 0, { skill: null }],
  [{ intent: INTENT, expect: 'none' }, 1, { skill: 'tea' }],
])('routes a line with %j', async (fields, exitCode, printed) => {
  const { cli } = project({ 'q.jsonl': JSON.stringify({ query: THIRSTY, ...fields }) });
  const result = await cli(['route', '--queries', 'q.jsonl', ...json]);
  expect([result.exitCode, JSON.parse(result.stdout)]).toMatchObject([exitCode, printed]);
});
