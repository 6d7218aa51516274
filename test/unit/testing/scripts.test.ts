import fs from 'node:fs';
import net from 'node:net';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { listen } from '../../support/loopback';
import { hasPytest, hasPython } from '../../support/python';
import { skillFile } from '../../support/skills';
import { nodeSkill, resultOf, tests } from './script-support';
import { registryOnDisk, resultsOf } from './support';

describe('an entry script', () => {
  it('gets its input as one argument, and may print more than is expected', async () => {
    const input = { text: '"a" $(b) %PATH% 中\n' };
    const result = await resultOf('say({ code: 200, data: { ...input, more: 1 } })', {
      input,
      output: { data: input },
    });
    expect(result).toMatchObject({
      status: 'passed',
      trace: { steps: [{ input, exitCode: 0, resultCode: '200' }] },
    });
  });

  it('fails with a diff of what was asked about', async () => {
    const result = await resultOf('say({ code: 200, data: { n: "3", more: 1 } })', {
      output: { data: { n: 3 } },
    });
    expect(result).toMatchObject({ status: 'failed', message: 'Expected "data.n" to be 3, but it is "3".' });
    expect(JSON.parse(result.diff.actual)).toEqual({ data: { n: '3' } });
  });

  it.each([
    ['say({ success: false, error: { code: "E1", message: "No" } })', 'E1: No'],
    ['console.log("starting"); say({})', 'other than one JSON result'],
    ['', 'printed nothing'],
    ['throw new TypeError("boom")', 'exited with code 1. TypeError: boom'],
    ['say({ status: "ok" }); process.exitCode = 3', 'exited with code 3'],
    ['(function more() { process.stdout.write("x".repeat(65536), more); })()', 'more than 1 MiB'],
  ])('fails for %j', async (body, words) => {
    expect(await resultOf(body)).toMatchObject({ status: 'failed', message: expect.stringContaining(words) });
  });

  it('may report an expected failure with any exit code', async () => {
    const result = await resultOf(
      'say({ code: 1001 }); process.exitCode = 1',
      { output: { code: 1001 } },
      'output_schema: { required: [n] }',
    );
    expect(result.status).toBe('passed');
  });

  it('is not started with input that breaks the contract', async () => {
    const result = await resultOf(
      'say({})',
      { input: { id: 'seven' } },
      'parameters: [{ name: id, type: integer }]',
    );
    expect(result).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('must be of type integer'),
    });
    expect(result.trace.steps).toBeUndefined();
  });

  it('has its data checked against output_schema', async () => {
    const result = await resultOf(
      'say({ success: true, data: {} })',
      { output: { success: true } },
      'output_schema: { required: [n] }',
    );
    expect(result).toMatchObject({ status: 'failed', message: expect.stringContaining('"n" is required') });
  });

  it.each([
    ['say({})', '', { scripts: { node: 'no-such-node' } }, 'Install it'],
    ['require("no-such-package")', 'compatibility: Needs no-such-package.', {}, 'Install it with npm'],
    ['say({})', 'parameters: gone.json', {}, 'cannot be read'],
  ])('errors where nothing can be measured: %j %j %j', async (body, more, options, words) => {
    expect(await resultOf(body, {}, more, options)).toMatchObject({
      status: 'errored',
      message: expect.stringContaining(words),
    });
  });

  it('does not start without leave', async () => {
    expect(await resultOf('say({})', {}, '', { scripts: undefined })).toMatchObject({
      status: 'skipped',
      trace: {},
    });
  });

  it('sees only the variables passed to it, and no result shows their values', async () => {
    vi.stubEnv('KEPT_BACK', 'kept-back-value');
    vi.stubEnv('PASSED_ON', 'passed"on-value');
    const body = 'say({ kept: process.env.KEPT_BACK ?? null, passed: process.env.PASSED_ON })';
    const result = await resultOf(body, { output: { kept: null, passed: 'x' } }, '', {
      scripts: { passEnv: ['PASSED_ON'] },
    });
    expect(result.message).toBe('Expected "passed" to be "x", but it is "***".');
    expect(JSON.stringify(result)).not.toMatch(/-value/);
  });

  it.skipIf(!hasPython())('runs in Python, in UTF-8 (skipped without Python)', async () => {
    const registry = registryOnDisk({
      '名 s/SKILL.md': skillFile('s', 'Does one thing.'),
      '名 s/main.py': 'import json, sys\nprint(json.dumps(json.loads(sys.argv[1]), ensure_ascii=False))',
      ...tests('名 s', { input: { text: '壹' }, output: { text: '壹' } }),
    });
    expect(await resultsOf(registry)).toMatchObject([{ status: 'passed' }]);
  });

  it.skipIf(process.platform === 'win32')('prefers the nearest .venv', async () => {
    const registry = registryOnDisk({
      's/SKILL.md': skillFile('s', 'Does one thing.'),
      's/main.py': '',
      '.venv/bin/python': '#!/bin/sh\necho \'{"from": "venv"}\'',
      ...tests('s', { output: { from: 'venv' } }),
    });
    fs.chmodSync(`${registry.roots[0].path}/.venv/bin/python`, 0o755);
    expect(await resultsOf(registry)).toMatchObject([{ status: 'passed' }]);
  });
});

describe('stopping a script', () => {
  it('ends its descendants too when the run is cancelled', async () => {
    // The grandchild holds a connection to this test, which closes only when it is gone.
    const server = net.createServer();
    onTestFinished(() => void server.close());
    const grandchild = `require('net').connect(${await listen(server)}, '127.0.0.1')`;
    const body = `require('child_process').spawnSync(process.execPath, ['-e', ${JSON.stringify(grandchild)}])`;
    const controller = new AbortController();
    const result = resultOf(body, {}, '', { signal: controller.signal });
    const [connection] = await once(server, 'connection');
    const closed = new Promise((resolve) =>
      connection
        .on('error', () => {})
        .on('close', resolve)
        .resume(),
    );
    controller.abort();
    await closed;
    expect(await result).toMatchObject({ status: 'skipped', isCancelled: true });
  });

  it('fails one that outlasts its timeout', async () => {
    const result = await resultOf('setInterval(() => {}, 1000)', { timeout: 0.2 });
    expect(result).toMatchObject({
      status: 'failed',
      message: 'main.js timed out after 0.2 s and was stopped.',
    });
  });
});

describe('a workflow', () => {
  const double = nodeSkill(
    'double',
    'say(input.n < 0 ? { code: 400 } : { code: 200, data: { ...input, n: input.n * 2 } })',
  );
  async function workflowResult(steps, testCase) {
    const files = {
      'flow/SKILL.md': skillFile('flow', 'Chains.'),
      'flow/workflow.yaml': JSON.stringify({ steps }),
    };
    const [result] = await resultsOf(registryOnDisk({ ...double, ...files, ...tests('flow', testCase) }));
    return result;
  }
  const steps = [
    { id: 'first', skill: 'double', with: { n: '${input.n}', optional: '${input.absent}' } },
    { skill: 'double', with: { n: '${first.data.n}', note: 'was ${input.n}' } },
  ];

  it('passes values on with their types, and shows each step', async () => {
    const { status, trace } = await workflowResult(steps, { input: { n: 2 }, output: { data: { n: 8 } } });
    expect(status).toBe('passed');
    expect(trace.steps.map(({ name, input }) => [name, input])).toEqual([
      ['first (double)', { n: 2 }],
      ['double', { n: 4, note: 'was 2' }],
    ]);
  });

  it('ends with the first step that fails', async () => {
    const { status, trace } = await workflowResult(steps, { input: { n: -1 }, output: { code: 400 } });
    expect([status, trace.steps.length]).toEqual(['passed', 1]);
  });

  it.each([
    [[{ skill: 'flow' }], 'failed', 'flow → flow'],
    [[{ skill: 'double', with: { n: '${later.data}' } }], 'failed', '"later.data"'],
    [[{ skill: 'double' }, { skill: 'gone' }], 'errored', '"gone"'],
  ])('runs nothing of %j', async (broken, status, words) => {
    const result = await workflowResult(broken, {});
    expect(result).toMatchObject({ status, message: expect.stringContaining(words) });
    expect(result.trace.steps?.filter(({ isStarted }) => isStarted) ?? []).toEqual([]);
  });
});

describe("a skill's unit tests", () => {
  const unitResults = (file, text) =>
    resultsOf(registryOnDisk({ 's/SKILL.md': skillFile('s', 'Does one thing.'), [`s/tests/${file}`]: text }));
  const rowsOf = (results) => results.map((result) => `${result.status} ${result.case.name}`);

  it('come case by case from node --test, also those named as they run', async () => {
    const results = await unitResults(
      'a.test.js',
      `const { describe, it, test } = require('node:test');
describe('one', () => {
  it('is "twin"', () => {});
});
describe('two', () => {
  it('is "twin"', () => { throw new Error('second'); });
});
test.skip('later', () => {});
test('parent', async (t) => { await t.test('child', () => {}); throw new Error('own'); });
for (const n of [1]) test('made ' + n, () => { throw new Error('made'); });`,
    );
    expect(rowsOf(results)).toEqual([
      'passed is "twin"',
      'failed is "twin"',
      'skipped later',
      'failed parent',
      'passed child',
      'failed made 1',
    ]);
    expect(results[1].message).toBe('second');
  });

  it('error when their file does not load', async () => {
    const results = await unitResults(
      'a.test.js',
      "const { test } = require('node:test');\ntest('a', () => {});\n)",
    );
    expect(results).toMatchObject([{ status: 'errored', message: expect.stringContaining('SyntaxError') }]);
  });

  it.skipIf(!hasPytest())('come case by case from pytest (skipped without it)', async () => {
    const results = await unitResults(
      'test_a.py',
      `import pytest
def test_good(): pass
class TestGroup:
    @pytest.mark.parametrize("n", [1, 2])
    def test_each(self, n): assert n == 1
def test_fixture(absent): pass
@pytest.mark.skip(reason="not yet")
def test_later(): pass
`,
    );
    expect(rowsOf(results)).toEqual([
      'passed test_good',
      'failed TestGroup::test_each',
      'errored test_fixture',
      'skipped test_later',
    ]);
    expect(results[1].message).toBe('[2] assert 2 == 1');
  });
});
