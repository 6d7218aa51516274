import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareNumbers, parseExact, stringifyExact } from '../../../server/src/formats/exact';
import { argumentFault } from '../../../server/src/testing/layers/decide';
import { runCases } from '../../../server/src/testing/run';
import { parseRun, runAsJson } from '../../../server/src/testing/saved';
import { skillFile } from '../../support/skills';
import { allCases, registryOnDisk, resultsOf } from './support';

const ID = '1234567890123456789';
const NEXT_ID = '1234567890123456790';

const echo = (contract = '') => ({
  'echo/SKILL.md': skillFile('echo', 'Repeats.', contract),
  'echo/main.js': 'console.log(process.argv[2])',
});
const echoing = (testCase, contract?) =>
  registryOnDisk({ ...echo(contract), 'echo/tests/skilltest.yaml': `run:\n  - { ${testCase} }` });

describe('a number that a double cannot hold', () => {
  it.each([
    [ID, ID],
    [`-${ID}`, `-${ID}`],
    ['+009007199254740993', '9007199254740993'],
    ['1000000000000000000000', '1000000000000000000000'],
    ['0xFFFFFFFFFFFFFFFF', '18446744073709551615'],
    ['.12345678901234567890123', '0.12345678901234567890123'],
    ['1e400', '1e400'],
    ['1e-400', '1e-400'],
    [`[&a ${ID}, *a]`, `[${ID},${ID}]`],
    [`"${ID}"`, `"${ID}"`],
  ])('reaches the script as written: %s', async (written, sent) => {
    const [result] = await resultsOf(echoing(`input: { n: ${written} }, output: { n: ${sent} }`));
    expect(result).toMatchObject({ status: 'passed', trace: { steps: [{ stdout: `{"n":${sent}}\n` }] } });
  });

  it.each([
    [ID, NEXT_ID],
    [ID, `"${ID}"`],
    [ID, '{}'],
    ['0.1', '0.10000000000000000001'],
  ])('%s is not %s', async (given, expected) => {
    const [result] = await resultsOf(echoing(`input: { n: ${given} }, output: { n: ${expected} }`));
    expect(result).toMatchObject({
      status: 'failed',
      message: `Expected "n" to be ${expected}, but it is ${given}.`,
      diff: { expected: `{\n  "n": ${expected}\n}`, actual: `{\n  "n": ${given}\n}` },
    });
  });

  it.each([
    [`type: integer, maximum: ${ID}`, ID, ''],
    [`maximum: ${ID}`, NEXT_ID, `at most ${ID}, but is ${NEXT_ID}.`],
    [`enum: [${NEXT_ID}]`, ID, `one of ${NEXT_ID}, but is ${ID}.`],
    ['uniqueItems: true', `[${ID}, ${NEXT_ID}]`, ''],
    ['uniqueItems: true', `[${ID}, ${ID}]`, 'uniqueItems'],
    ['type: object', ID, `but is ${ID}.`],
  ])('is held exactly to %s: %s', async (schema, given, words) => {
    const [result] = await resultsOf(
      echoing(`input: { n: ${given} }`, `parameters: [{ name: n, ${schema} }]`),
    );
    expect(result).toMatchObject({
      status: words ? 'failed' : 'passed',
      message: expect.stringContaining(words),
    });
  });

  it.each(['.inf', '[.nan]'])('is refused when JSON has none like it: %s', async (written) => {
    const [result] = await resultsOf(echoing(`input: { n: ${written} }`));
    expect(result).toMatchObject({ status: 'errored', message: expect.stringContaining('no such number') });
  });

  it('passes through a workflow, from a JSON contract too', async () => {
    const [result] = await resultsOf(
      registryOnDisk({
        ...echo(),
        'flow/SKILL.md': skillFile('flow', 'Chains.', 'parameters: in.json'),
        'flow/in.json': `{ "properties": { "n": { "default": ${ID} } } }`,
        'flow/workflow.yaml': `steps:
  - { id: a, skill: echo, with: { n: '\${input.n}', m: ${NEXT_ID} } }
  - { skill: echo, with: { n: '\${a.data.n}', text: 'id \${a.m}' } }`,
        'flow/tests/skilltest.yaml': 'run: [{ name: default }]',
      }),
    );
    expect(result.trace.steps[1].stdout).toBe(`{"n":${ID},"text":"id ${NEXT_ID}"}\n`);
  });

  it('is a number in a saved run, and is read back', async () => {
    const registry = echoing(`input: { n: ${ID} }`);
    const run = await runCases(registry, allCases(registry), { scripts: {} });
    const text = stringifyExact(runAsJson(run, '/'));
    expect(text).toContain(`"input":{"n":${ID}}`);
    expect((await parseRun(text, '/', 'run.json')).results[0].case).toEqual(run.results[0].case);
  });

  it("is neither compared nor passed on from a model's arguments", () => {
    const decided = { arguments: { values: { n: Number(ID) }, problems: [] } };
    const expected = parseExact(`{ "n": ${NEXT_ID} }`);
    expect(() => argumentFault(decided, { kind: 'routing', arguments: expected })).toThrow(
      'cannot be read exactly',
    );
    expect(() => argumentFault(decided, { kind: 'e2e' })).toThrow('cannot be read exactly');
    expect(argumentFault(decided, { kind: 'routing', arguments: { n: 1 } }).status).toBe('failed');
  });

  it('survives JSON beside any text, and orders as integers do', () => {
    fc.assert(
      fc.property(fc.bigInt(), fc.bigInt(), fc.string(), (a, b, text) => {
        const json = `[${a},${JSON.stringify(`${text}"${b}`)},{"b":${b}}]`;
        expect(stringifyExact(parseExact(json))).toBe(json);
        expect(Math.sign(compareNumbers(`${a}`, `${b}00.0e-2`)) + 0).toBe(Math.sign(Number(a - b)));
      }),
    );
  });
});
