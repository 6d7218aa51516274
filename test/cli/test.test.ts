import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { stubbedModel } from '../support/model';
import { neverAnswer, routeTo } from '../support/model-stub';
import { folderOf, skillFile } from '../support/skills';

const PARCEL = { query: 'Track my parcel shipment' };
const RAIN = { query: 'Weather forecast: rain and wind?' };

function project(tests) {
  return folderOf({
    'orders/SKILL.md': skillFile('orders', 'Track a parcel or shipment. Use when asked where a delivery is.'),
    'orders/main.js': 'console.log(process.argv[2])',
    ...(tests && {
      'orders/tests/skilltest.yaml': typeof tests === 'string' ? tests : JSON.stringify(tests),
    }),
    'weather/SKILL.md': skillFile(
      'weather',
      'Give the weather forecast. Use for rain, wind and temperature.',
    ),
  });
}

const casesIn = ({ stdout }) => JSON.parse(stdout).cases;
const outcomeOf = (result) => [result.exitCode, ...casesIn(result).map(({ status }) => status)];
const testAsJson = (folder, flags, env?) => skilldesk(folder, ['test', '--format', 'json', ...flags], env);

describe('skilldesk test', () => {
  it('prints JSON, and writes JUnit and the report beside it', async () => {
    const folder = project({ routing: [PARCEL], run: [{ name: 'echo', input: { a: 1 }, output: { a: 1 } }] });
    const result = await testAsJson(folder, ['--junit', 'out/a.xml', '--html', 'out/a.html']);
    expect(result.exitCode).toBe(0);
    expect(JSON.parse(result.stdout)).toMatchObject({
      cases: [
        { skill: 'orders', kind: 'routing', name: PARCEL.query, status: 'passed', message: '' },
        { kind: 'run', name: 'echo', status: 'passed', file: 'orders/tests/skilltest.yaml' },
      ],
      metrics: { passed: 2, precision: 1, recall: 1 },
    });
    expect(fs.readFileSync(`${folder}/out/a.xml`, 'utf8')).toContain('<testsuite name="orders" tests="2"');
    expect(fs.readFileSync(`${folder}/out/a.html`, 'utf8')).toContain('2 passed');
  });

  it('lets siblings compete with a single skill, and names the one that won', async () => {
    const { exitCode, stdout } = await skilldesk(project({ routing: [RAIN] }), [
      'test',
      'orders',
      '--trust-estimate',
    ]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain('description of weather: weather/SKILL.md:3');
  });

  it.each([
    [null, [], 'No test case was found'],
    [{}, [], '1 case could not be measured'],
    [{ routing: [PARCEL] }, ['--grep', 'absent'], 'No case matches'],
    [{ routing: [PARCEL] }, ['--skill', 'orders,ordres'], 'no skill "ordres"'],
    [{ routing: [PARCEL] }, ['--shard', '3/2'], 'Write it like 2/4'],
    [{ routing: [PARCEL] }, ['--html', 'orders'], 'cannot be written'],
    [{ run: [{}] }, ['--no-scripts', '--min-recall', '0.5'], 'Recall could not be measured'],
    ['routing: [', ['--kind', 'run'], '1 case could not be measured'],
  ])('exits with 2 for %j with %j', async (tests, flags, words) => {
    const { exitCode, stderr } = await skilldesk(project(tests), ['test', ...flags]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(words)]);
  });

  it('lets a gate speak for routing misses, but for nothing else', async () => {
    const folder = project({ routing: [PARCEL, RAIN], run: [{ output: { a: 1 } }] });
    const exitOf = async (...flags) => (await skilldesk(folder, ['test', ...flags])).exitCode;
    expect(await exitOf('--kind', 'routing', '--min-recall', '50%')).toBe(0);
    expect(await exitOf('--kind', 'routing', '--min-recall', '0.5', '--min-precision', '0.6')).toBe(1);
    expect(await exitOf('--min-recall', '0.5')).toBe(1);
  });

  it('deals every case to exactly one shard', async () => {
    const folder = project({ routing: [...'abc'].map((query) => ({ query })) });
    const namesIn = async (shard) =>
      casesIn(await testAsJson(folder, ['--list', '--shard', shard])).map(({ name }) => name);
    expect([await namesIn('1/2'), await namesIn('2/2')]).toEqual([['a', 'c'], ['b']]);
  });

  it('gives errored and exit 2 for an unreachable model', async () => {
    const { stub } = await stubbedModel(neverAnswer);
    stub.close();
    const result = await testAsJson(project({ routing: [PARCEL, { ...RAIN, expect: 'none' }] }), stub.flags);
    expect(outcomeOf(result)).toEqual([2, 'errored', 'errored']);
  });

  it('keeps the key out of a trace, even when the endpoint repeats it', async () => {
    const { stub } = await stubbedModel((request) => ({
      ...routeTo(request, 'orders'),
      text: request.apiKey,
    }));
    const result = await testAsJson(project({ routing: [PARCEL] }), stub.flags, {
      SKILLDESK_API_KEY: 'sk-made-up-key',
    });
    expect(casesIn(result)[0].trace.calls).toHaveLength(3);
    expect(result.stderr).toContain('Requests to stub: about 3');
    expect(result.stdout).not.toContain('sk-made-up-key');
  });

  it.skipIf(process.platform === 'win32')('reports what had finished when it is interrupted', async () => {
    const { stub } = await stubbedModel((request) => {
      if (request.last.includes('parcel')) return routeTo(request, 'orders');
      command.kill('SIGINT');
      return neverAnswer();
    });
    const command = testAsJson(project({ routing: [PARCEL, RAIN] }), ['--concurrency', '1', ...stub.flags]);
    expect(outcomeOf(await command)).toEqual([2, 'passed', 'skipped']);
  });
});
