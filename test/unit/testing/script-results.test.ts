import { describe, expect, it } from 'vitest';
import { openEnvelope } from '../../../server/src/runtime/envelope';
import { traceText } from '../../../server/src/testing/trace-text';
import { skillFile } from '../../support/skills';
import { nodeSkill, resultOf, tests } from './script-support';
import { registryOnDisk, resultsOf } from './support';

describe('a printed result', () => {
  it.each([
    { success: false },
    { success: 'false', data: {} },
    { success: 0, message: 'No' },
    { ok: false },
    { error: 'boom' },
    { error: true, items: [] },
    { error: { code: 7 }, items: [] },
    { errors: ['boom'] },
    { code: '500' },
    { code: 1001 },
    { code: -1, msg: 'busy', request: 'a1' },
    { code: 'NOT_FOUND', message: 'No such parcel' },
    { code: 200, error: 'boom' },
    { errcode: 40013, errmsg: 'invalid id' },
    { status: 'ERROR' },
    { status: 'failed', items: [] },
    { status: 'timeout' },
    { status: 503, data: null },
    { statusCode: 500, body: 'No' },
    { status_code: 500, message: 'No' },
    { isError: true, content: [] },
    { status: 'ok', code: 500 },
    { Success: false },
    { SUCCESS: 'False', Items: [] },
    { IsSuccess: false },
    { is_error: true },
    { Error: { Code: 7 }, Items: [] },
    { Code: 'InvalidParameter', Message: 'No', RequestId: 'a1' },
    { Status: 'Failed' },
    { StatusCode: 500 },
    { success: false, Success: true },
  ])('is a failure: %j', (printed) => {
    const { isSuccess, failureKeys } = openEnvelope(printed);
    expect(isSuccess).toBe(false);
    expect(failureKeys).not.toEqual([]);
  });

  it.each([
    { status: 'success' },
    { status: 'OK' },
    { status: 'pending' },
    { order: 7, status: 'shipped' },
    { claim: 7, status: 'rejected' },
    { code: '200' },
    { code: 201, message: 'Created' },
    { code: 0, msg: '' },
    { code: 'NO' },
    { code: 47, country: 'Norway' },
    { code: 'print("error")', language: 'python' },
    { url: '/a', status_code: 404 },
    { isError: false, content: [] },
    { mean: 3, error: 0.02 },
    { items: [], error: null },
    { items: [], error: { code: 0, message: '' } },
    { file: 'a.js', errors: ['unused name'] },
    { success: 0, failed: 0 },
    { success: true, status: 'failed', job: 7 },
    { Success: true, Data: [1] },
    { Order: 7, Status: 'Shipped' },
    { Code: 47, Country: 'Norway' },
    { _error: 'private' },
    { data: [1, 2], labels: ['a', 'b'] },
    [{ success: false }],
    null,
  ])('is a success, and its own data: %j', (printed) => {
    expect(openEnvelope(printed)).toMatchObject({ isSuccess: true, data: printed });
  });

  it.each([{}, { meta: {} }, { success: true, took: 3 }, { code: 200, took: 3 }, { status: 'ok', took: 3 }])(
    'wraps its data when the rest is %j',
    (rest) => expect(openEnvelope({ ...rest, data: [1] }).data).toEqual([1]),
  );
});

describe('a case', () => {
  const lost = 'say({ success: false, data: { items: [] }, error: { code: "LOST" } });';
  it.each([
    [`${lost} process.exitCode = 1`, { data: { items: [] } }, 'reported a failure (LOST)'],
    [lost, { data: { items: [] } }, 'expect its "success"'],
    [lost, { error: { code: 'LATE' } }, 'Expected "error.code" to be "LATE"'],
    ['say({ success: false, error: null, code: 200 })', { error: null, code: 200 }, 'reported a failure'],
    ['say({ error: "boom" })', undefined, 'reported a failure (boom)'],
    [
      'say({ Success: false, Error: { Code: "LOST" } })',
      {},
      '(LOST). If that is right, expect its "Success"',
    ],
    ['say({ code: "500" })', {}, 'reported a failure (500)'],
    [
      'say({ order: 7, status: "shipped" }); process.exitCode = 1',
      { status: 'shipped' },
      'exited with code 1',
    ],
    ['say({ items: [] }); throw new Error("late")', { items: [] }, 'Error: late'],
    [`${lost} setInterval(() => {}, 1000)`, { success: false }, 'timed out'],
  ])('fails on %j, expecting %j', async (body, output, words) => {
    const timeout = words === 'timed out' ? 0.5 : undefined;
    expect(await resultOf(body, { output, timeout })).toMatchObject({
      status: 'failed',
      message: expect.stringContaining(words),
    });
  });

  it.skipIf(process.platform === 'win32')(
    'fails when a signal ends the script, whatever it printed',
    async () => {
      const result = await resultOf(`${lost} process.kill(process.pid, 'SIGKILL')`, {
        output: { success: false },
      });
      expect(result).toMatchObject({ status: 'failed', message: 'main.js was ended by a signal.' });
    },
  );

  it.each([
    [`${lost} process.exitCode = 1`, { success: false, data: { items: [] } }],
    [lost, { error: { code: 'LOST' } }],
    ['say({ status: "error", message: "No" })', { message: 'No' }],
    ['say({ claim: 7, status: "rejected" }); process.exitCode = 2', { status: 'rejected' }],
    ['say({ status: "success" })', undefined],
    ['say({ order: 7, status: "shipped" })', undefined],
  ])('passes on %j, expecting %j', async (body, output) => {
    expect((await resultOf(body, { output })).status).toBe('passed');
  });

  const contract =
    'parameters: [{ name: id, type: integer, required: true }, { name: tags, items: { type: string } }]';
  it.each([
    [{ input: {}, refused: true }, 'passed', ''],
    [{ input: { id: '3' }, refused: 'id' }, 'passed', ''],
    [{ input: { id: 3, tags: [1] }, refused: 'tags' }, 'passed', ''],
    [{ input: { tags: [] }, refused: 'tags' }, 'failed', 'not for "tags". "id" is required'],
    [{ input: { id: 3 }, refused: true }, 'failed', 'should be refused'],
    [{ input: {}, refused: false }, 'failed', 'breaks the contract'],
    [{ refused: 3 }, 'errored', 'neither true nor'],
    [{ refused: true, output: { success: false } }, 'errored', 'gives no output'],
  ])('may expect a refusal, and starts nothing: %j', async (testCase, status, words) => {
    const result = await resultOf('say({})', testCase, contract);
    expect(result).toMatchObject({ status, message: expect.stringContaining(words) });
    expect(result.trace.steps).toBeUndefined();
  });
});

describe("a workflow's failed step", () => {
  const flow = (name, steps, more = '') => ({
    [`${name}/SKILL.md`]: skillFile(name, 'Chains.', more),
    [`${name}/workflow.yaml`]: JSON.stringify({ steps }),
  });
  async function resultOfSteps(steps, output?) {
    const [result] = await resultsOf(
      registryOnDisk({
        ...nodeSkill('echo', 'say(input)'),
        ...nodeSkill('crash', 'throw new Error("boom")'),
        ...nodeSkill(
          'strict',
          'say({})',
          'parameters: [{ name: n, required: true }]\noutput_schema: { required: [n] }',
        ),
        'prose/SKILL.md': skillFile('prose', 'Has no script.'),
        ...flow('inner', [{ id: 'deep', skill: 'crash' }]),
        ...flow('flow', [{ id: 'first', skill: 'echo' }, ...steps, { id: 'last', skill: 'echo' }]),
        ...tests('flow', { output }),
      }),
    );
    return result;
  }

  it.each([
    [{ skill: 'crash' }, 'b (crash)', 'failed', 'Error: boom'],
    [{ skill: 'echo', with: { error: 'No' } }, 'b (echo)', 'failed', 'reported a failure (No)'],
    [{ skill: 'strict', with: { m: 1 } }, 'b (strict)', 'failed', '"n" is required'],
    [{ skill: 'strict', with: { n: 1 } }, 'b (strict)', 'failed', 'breaks the output_schema'],
    [{ skill: 'echo', with: { n: '${first.gone}' } }, 'b (echo)', 'failed', '"first.gone"'],
    [{ skill: 'inner' }, 'b (inner) › deep (crash)', 'failed', 'Error: boom'],
    [{ skill: 'prose' }, 'b (prose)', 'errored', 'no entry script'],
  ])('is named and marked: %j', async (step, name, status, words) => {
    const result = await resultOfSteps([{ id: 'b', ...step }]);
    expect(result).toMatchObject({ status, message: expect.stringContaining(`Step "${name}" `) });
    expect(result.trace.steps).toMatchObject([
      { name: 'first (echo)', status: 'passed' },
      { name, status, message: expect.stringContaining(words) },
    ]);
  });

  it('shows the input that its contract refused', async () => {
    const text = traceText(await resultOfSteps([{ skill: 'strict', with: { m: 1 } }]));
    expect(text).toMatch(
      /# strict\nfailed · no script ran\n.*"n" is required.*\n\n# Input of strict\n{\n {2}"m": 1/i,
    );
  });

  it('is told from its namesakes by its place, and fails a case that expects only its data', async () => {
    const steps = [{ skill: 'echo' }, { skill: 'echo', with: { success: false, data: 1 } }];
    expect((await resultOfSteps(steps, { data: 1 })).message).toMatch(/^Step "#3 \(echo\)" failed/);
  });
});
