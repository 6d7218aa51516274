import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import {
  caseFinished,
  clearResults,
  filesSaved,
  listAffectedCases,
  listResults,
  listTestCases,
  listTestSuites,
  planModelRun,
  readApiKey,
  readLastRun,
  readReport,
  readReportPage,
  readTrace,
  runTests,
} from '../../server/src/lsp/protocol';
import { startServer } from '../support/language-server';
import { stubbedModel } from '../support/model';
import { neverAnswer, routeTo } from '../support/model-stub';
import { folderOf, skillFile, writeTree } from '../support/skills';

const TESTS = 'bake/tests/skilltest.yaml';
const project = {
  'bake/SKILL.md': skillFile('bake', 'Bakes sourdough bread. Use when asked for a loaf.'),
  'bake/main.js': 'console.log(JSON.stringify({ status: "ok", loaves: 1 }))',
  [TESTS]:
    'routing:\n  - query: bake a sourdough loaf\nrun:\n  - { name: one loaf, output: { loaves: 1 } }\n',
  'feast/SKILL.md': skillFile('feast', 'Lays the table for a banquet. Use when guests come.'),
  'feast/workflow.yaml': 'steps:\n  - { id: bread, skill: bake }\n',
  'feast/tests/skilltest.yaml': 'routing:\n  - query: sourdough bread loaf\nrun:\n  - name: has bread\n',
  'untested/SKILL.md': skillFile('untested', 'Waters ferns. Use when they droop.'),
};

async function open(files = {}, options = {}, folder = folderOf({ ...project, ...files })) {
  const reports = [];
  const listen = (connection) => {
    connection.onNotification(caseFinished.method, ({ params }) => void reports.push(params));
    connection.onRequest(readApiKey.method, () => 'sk-never-shown');
  };
  const server = await startServer(folder, { isTrusted: true, ...options }, listen);
  const cases = async () => {
    const suites = await server.request(listTestSuites);
    return server.request(listTestCases, { skillUris: suites.map(({ skillUri }) => skillUri) });
  };
  const keys = async () => (await cases()).map(({ key }) => key);
  async function run(mode = 'offline', chosen?: string[]) {
    reports.length = 0;
    await server.request(runTests, { keys: chosen ?? (await keys()), mode });
    return Object.fromEntries(reports.map((report) => [report.case.name, report]));
  }
  return { ...server, folder, reports, cases, keys, run };
}

async function openWithModel(script, options = {}) {
  const { stub } = await stubbedModel(script);
  return {
    stub,
    server: await open({}, { settings: { model: stub.settings }, hasEditorCommands: true, ...options }),
  };
}

describe('listing', () => {
  it('follows unsaved edits, and changes only the stamp of the edited skill', async () => {
    const server = await open();
    const [bake, feast, ...others] = await server.request(listTestSuites);
    const [first] = await server.cases();
    await server.type(TESTS, project[TESTS].replace('routing:', 'routing:\n  - query: knead dough\n  - 7'));

    const after = await server.request(listTestSuites);
    expect(others).toEqual([]);
    expect(after).toMatchObject([{ cases: 4, broken: 1 }, feast]);
    expect(after[0].stamp).not.toBe(bake.stamp);
    expect(await server.cases()).toContainEqual({ ...first, line: first.line + 2 });
  });

  it('knows the cases that a file affects', async () => {
    const server = await open();
    const affectedBy = async (file) =>
      (await server.request(listAffectedCases, { uri: server.uri(file) })).map(({ name }) => name);
    expect(await affectedBy('bake/main.js')).toEqual(['bake a sourdough loaf', 'one loaf', 'has bread']);
    expect(await affectedBy('feast/workflow.yaml')).toEqual(['sourdough bread loaf', 'has bread']);
    expect(await affectedBy('untested/SKILL.md')).toEqual(['bake a sourdough loaf', 'sourdough bread loaf']);
    expect(await affectedBy('README.md')).toEqual([]);
  });
});

describe('results', () => {
  const shown = async (server) =>
    (await server.request(listResults, {})).results.map(({ status, isOutOfDate }) =>
      isOutOfDate ? 'out of date' : status,
    );

  it('follow unsaved edits, and are saved together whichever run they came from', async () => {
    const server = await open();
    for (const key of await server.keys()) await server.run('offline', [key]);
    const before = await shown(server);
    await server.type('feast/workflow.yaml', 'steps:\n  - { id: rolls, skill: bake }\n');
    expect(await shown(server)).toEqual(before.with(3, 'out of date'));
    const { cases } = JSON.parse(await server.request(readLastRun, { folderUri: server.uri('') }));
    expect(cases.map(({ status }) => status)).toEqual(before.with(3, 'skipped'));
    await server.close('feast/workflow.yaml');
    expect(await shown(server)).toEqual(before);
  });

  it('outlast the server until they are cleared, and follow the settings', async () => {
    const { stub, server } = await openWithModel((request) => routeTo(request, 'bake'));
    await server.run('model');
    const reopen = (model) => open({}, { settings: { model } }, server.folder);
    const again = await reopen(stub.settings);
    expect(await shown(again)).toEqual(['passed', 'passed', 'failed', 'passed']);
    const other = await reopen({ ...stub.settings, name: 'other' });
    expect(await shown(other)).toEqual(['out of date', 'passed', 'out of date', 'passed']);
    await again.request(clearResults);
    expect(await shown(await reopen(stub.settings))).toEqual([]);
  });
});

describe('running', () => {
  it('reports the rival, the diff and the steps', async () => {
    const server = await open();
    expect(await server.run()).toMatchObject({
      'one loaf': { status: 'passed', parts: [] },
      'has bread': { status: 'passed', parts: [{ name: 'bread (bake)', status: 'passed' }] },
      'sourdough bread loaf': {
        status: 'skipped',
        doubt: true,
        diff: { expected: 'feast', actual: 'bake' },
        rival: { uri: server.uri('bake/SKILL.md'), line: 2 },
      },
    });
  });

  it('routes offline without trust, but starts no script and asks no model', async () => {
    const { stub, server } = await openWithModel(() => '', { isTrusted: false });
    expect(await server.run()).toMatchObject({
      'bake a sourdough loaf': { status: 'passed' },
      'one loaf': { status: 'skipped' },
    });
    await expect(server.run('model')).rejects.toThrow('not trusted');
    expect(stub.requests).toEqual([]);
  });

  it('makes the requests that it announced, then none, unless the cache is bypassed', async () => {
    const { stub, server } = await openWithModel((request) => routeTo(request, 'bake'));
    expect(await server.request(planModelRun, { keys: await server.keys() })).toMatchObject({ requests: 6 });
    const totals = [];
    for (const mode of ['model', 'model', 'fresh']) {
      await server.run(mode);
      totals.push(stub.requests.length);
    }
    expect(totals).toEqual([6, 6, 12]);
  });

  it('keeps the prompt and reply in the trace and the report, and never the key', async () => {
    const { stub, server } = await openWithModel((request) => routeTo(request, 'bake'));
    expect(await server.request(readReport)).toBeNull();
    await server.run('model');
    const [key] = await server.keys();
    expect(stub.requests[0].apiKey).toBe('sk-never-shown');
    for (const text of [await server.request(readTrace, { key }), await server.request(readReportPage)]) {
      expect(text).toContain('Bakes sourdough bread');
      expect(text).toContain('Scripted.');
      expect(text).not.toContain('sk-never-shown');
    }
  });

  it('keeps finished results when cancelled', async () => {
    const { server } = await openWithModel(neverAnswer);
    const cancellation = new CancellationTokenSource();
    const params = { keys: await server.keys(), mode: 'model' };
    const running = server.connection.sendRequest(runTests.method, { params }, cancellation.token);
    await expect.poll(() => server.reports).toHaveLength(2);
    cancellation.cancel();
    await running;
    expect(server.reports.map(({ status }) => status)).toEqual(['passed', 'passed', 'skipped', 'skipped']);
  });

  it('runs a unit test whose name is made at run time once, alone or with its file', async () => {
    const server = await open({
      'untested/tests/fern.test.js':
        "const { test } = require('node:test');\ntest('listed', () => {});\nfor (const n of [1]) test(`made ${n}`, () => {});",
    });
    const { key } = (await server.run())['made 1'].case;
    expect(await server.run('offline', [key])).toMatchObject({ 'made 1': { status: 'passed' } });
    await server.run('offline', [...(await server.keys()), key]);
    expect(server.reports.filter((report) => report.case.key === key)).toHaveLength(1);
  });
});

it('lists, runs and saves what may be a skill but cannot be read', async () => {
  const server = await open({ 'lost/manifest.json': '{"id": "lost", "descr' });
  const broken = { kind: 'broken', name: 'lost/manifest.json', error: expect.stringContaining('JSON') };
  expect(await server.cases()).toContainEqual(expect.objectContaining(broken));
  expect((await server.run())[broken.name]).toMatchObject({ status: 'errored' });
  const { results } = await server.request(listResults, {});
  expect(results.find((each) => each.case.name === broken.name)).toMatchObject({ isOutOfDate: false });
});

it.each([
  ['bake/main.js', 'console.log(2)'],
  [TESTS, project[TESTS].replace('loaves: 1', 'loaves: 2')],
])('finds a change to %s that the file watcher missed', async (file, text) => {
  const server = await open();
  await server.run();
  const shown = async (request) =>
    (await server.request(listResults, request)).results.find((each) => each.case.name === 'one loaf');
  expect(await shown({})).toMatchObject({ status: 'passed', isOutOfDate: false });
  writeTree(server.folder, { [file]: text });
  expect(await shown({ rereads: true })).toMatchObject({ isOutOfDate: true });
});

it('takes no file that the author saves during a run for output', async () => {
  const server = await open({
    'bake/main.js': `const wait = () => require('fs').existsSync('go') ? console.log('{"loaves": 1}') : setTimeout(wait, 10);
require('fs').writeFileSync('started', '');
wait();`,
  });
  const key = (await server.cases()).find(({ name }) => name === 'one loaf').key;
  const running = server.run('offline', [key]);
  await expect.poll(() => fs.existsSync(`${server.folder}/bake/started`)).toBe(true);
  await server.connection.sendNotification(filesSaved.method, { params: { uris: [server.uri('bake/go')] } });
  await server.cases();
  writeTree(server.folder, { 'bake/go': '' });
  await running;
  expect((await server.request(listResults, {})).results).toMatchObject([
    { status: 'passed', isOutOfDate: true },
  ]);
});
