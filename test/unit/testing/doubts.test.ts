import { expect, it } from 'vitest';
import { runConfirmingDoubts } from '../../../server/src/api/tests';
import { verdictOn } from '../../../server/src/api/verdict';
import { compareRuns } from '../../../server/src/testing/compare/compare';
import { failLostWins } from '../../../server/src/testing/compare/lost-wins';
import { Fingerprints } from '../../../server/src/testing/latest/fingerprint';
import { metricsOf } from '../../../server/src/testing/metrics';
import type { RunOptions } from '../../../server/src/testing/options';
import { junitOf } from '../../../server/src/testing/report/junit';
import { runCases } from '../../../server/src/testing/run';
import { parseRun, runAsJson } from '../../../server/src/testing/saved';
import { stubbedModel } from '../../support/model';
import { routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';
import { allCases, SHOP } from './support';

const PARCEL = 'Track my parcel shipment, order number 7';
const RAIN = 'Weather forecast: rain and wind?';
const STOLEN = {
  'orders/SKILL.md': skillFile('orders', 'Bake bread.'),
  'post/SKILL.md': skillFile('post', PARCEL),
};
const shop = (queries, more = {}) =>
  registryOf({
    ...SHOP,
    'orders/tests/skilltest.yaml': JSON.stringify({ routing: queries.map((query) => ({ query })) }),
    ...more,
  });
const runOf = (registry, options: RunOptions = { host: 'spec' }) =>
  runCases(registry, allCases(registry), options);

it('counts a miss as a doubt, which lowers recall and fails nothing', async () => {
  const run = await runOf(shop([PARCEL, RAIN]));
  expect(run.results).toMatchObject([{ status: 'passed' }, { status: 'skipped', doubt: true }]);
  expect(metricsOf(run.results)).toMatchObject({ failed: 0, skipped: 1, doubts: 1, recall: 0.5 });
  expect(verdictOn({ run })).toEqual({
    status: 'passed',
    notes: [expect.stringContaining('1 case in doubt')],
  });
  expect(await junitOf(run, '/project')).toContain('<skipped message="Doubt: ');
  const saved = await parseRun(JSON.stringify(runAsJson(run, '/project')), '/project', 'run.json');
  expect(saved.results).toMatchObject([{ confidence: 'firm' }, { doubt: true }]);
  expect(compareRuns('saved', saved, run).counts.unchanged).toBe(2);
});

it('fails a miss whose description the budget cut, and says so', async () => {
  const filler = Array.from({ length: 30 }, (_, at) => [
    `.claude/skills/a${at}/SKILL.md`,
    skillFile(`a${at}`, 'Bakes bread. '.repeat(at < 15 ? 70 : 1)),
  ]);
  const registry = registryOf({
    ...Object.fromEntries(filler),
    '.claude/skills/zeta/SKILL.md': skillFile('zeta', 'Tracks a parcel. '.repeat(58)),
    '.claude/skills/zeta/tests/skilltest.yaml': 'routing: [{ query: Track my parcel }]',
  });
  expect((await runOf(registry, { host: 'claude-code' })).results).toMatchObject([
    { status: 'failed', message: expect.stringContaining('over budget') },
  ]);
});

it.each([
  ['a firm win that is lost', PARCEL, STOLEN, 'failed'],
  ['a firm win that is narrowly lost', PARCEL, { 'parcel/SKILL.md': skillFile('parcel', PARCEL) }, 'failed'],
  [
    'a weak win that is lost',
    'Is the cake delivery late on Sunday?',
    { 'orders/SKILL.md': skillFile('orders', 'Bake bread.') },
    'skipped',
  ],
])('judges %s since a baseline', async (_, query, edit, status) => {
  const [before, after] = [await runOf(shop([query])), await runOf(shop([query], edit))];
  expect([before.results[0].status, after.results[0].status]).toEqual(['passed', 'skipped']);
  const judged = failLostWins('HEAD', before, after);
  expect(judged.results[0].status).toBe(status);
  expect(compareRuns('HEAD', before, judged).counts.regressed).toBe(Number(status === 'failed'));
});

it.each([
  ['no confidence', { confidence: undefined }, 'failed', 'regressed'],
  ['another intent', { trace: { intent: { text: 'track-parcel' } } }, 'errored', 'unmeasured'],
  ["a model's pass", { confidence: undefined, tally: { right: 3, runs: 3 } }, 'passed', 'undecided'],
])('judges a lost win against a saved run with %s', async (_, saved, status, change) => {
  const first = await runOf(shop([PARCEL]));
  const before = { ...first, results: [{ ...first.results[0], ...saved }] };
  const run = failLostWins('run.json', before, await runOf(shop([PARCEL], STOLEN)));
  const comparison = compareRuns('run.json', before, run);
  const verdict = verdictOn({ run, comparison });
  expect([verdict.status, comparison.cases[0].change]).toEqual([status, change]);
  expect(verdict.notes.join().includes('1 case went from passed to in doubt')).toBe(status === 'passed');
});

it('loses no win where an accepted alternative ties for the lead', async () => {
  const before = await runOf(shop([PARCEL]));
  const [won] = before.results;
  const testCase = {
    ...won.case,
    expect: { kind: 'skill', name: 'orders', alternatives: ['post'] },
  } as never;
  const statusWith = (leader) => {
    const candidates = [leader, 'rival'].map((name) => ({ name, score: 0.6 }));
    const tied = { ...won, case: testCase, status: 'skipped' as const, trace: { candidates } };
    const earlier = { ...before, results: [{ ...won, case: testCase }] };
    return failLostWins('HEAD', earlier, { ...before, results: [tied] }).results[0].status;
  };
  expect(['post', 'weather'].map(statusWith)).toEqual(['skipped', 'failed']);
});

it('asks the model about the doubts alone', async () => {
  const { engines, stub } = await stubbedModel((request) => routeTo(request, 'weather'));
  const registry = shop([RAIN, PARCEL]);
  const project = { registry, skills: registry.skills, paths: [] };
  const { run } = await runConfirmingDoubts(project, allCases(registry), { engines, runs: 1 });
  expect(stub.requests.map(({ last }) => last)).toEqual([RAIN]);
  expect(run.results).toMatchObject([
    { status: 'failed' },
    { status: 'passed', setup: { engine: 'offline' } },
  ]);
  await expect(runConfirmingDoubts(project, allCases(registry), {})).rejects.toThrow('none is chosen');
});

it.each([
  ['a blank line above its frontmatter', 'SKILL.md', (text) => `\n${text}`, {}, 'failed'],
  ['a misnamed file', 'skill.md', (text) => text, {}, 'failed'],
  ['a fault that only some hosts mind', 'SKILL.md', (text) => `\uFEFF${text}`, {}, 'passed'],
  ['a fault that the chosen host overlooks', 'SKILL.md', (text) => `\n${text}`, { host: 'custom' }, 'passed'],
])('judges a skill with %s', async (_, file, edit, options, status) => {
  const registry = registryOf({
    [`post/${file}`]: edit(skillFile('post', PARCEL)),
    'post/tests/skilltest.yaml': JSON.stringify({ routing: [{ query: PARCEL }] }),
  });
  const [result] = (await runOf(registry, options as RunOptions)).results;
  expect([result.status, result.message.includes('No target host')]).toEqual([status, status === 'failed']);
});

it.each([
  ['{"name": "mail"}', 'passed'],
  ['{"name": "mail",', 'failed'],
])('judges a skill whose plugin has the manifest %s', async (manifest, status) => {
  const registry = registryOf({
    '.claude-plugin/plugin.json': manifest,
    'skills/post/SKILL.md': skillFile('post', PARCEL),
    'skills/post/tests/skilltest.yaml': JSON.stringify({ routing: [{ query: PARCEL }] }),
  });
  expect((await runOf(registry, {})).results).toMatchObject([{ status }]);
});

it.each(['routing', 'e2e'])('outdates a result of %s when the hosts lose the skill', (layer) => {
  const fingerprintOf = (above) => {
    const registry = registryOf({
      'skilldesk.yaml': 'hosts: [codex]\n',
      'post/SKILL.md': above + skillFile('post', PARCEL),
      'post/tests/skilltest.yaml': JSON.stringify({ [layer]: [{ query: PARCEL }] }),
    });
    const files = { inputsOf: () => [] } as never;
    return new Fingerprints(registry, files, {}).of(allCases(registry)[0], 'model');
  };
  expect(fingerprintOf('')).toBe(fingerprintOf(''));
  expect(fingerprintOf('\n')).not.toBe(fingerprintOf(''));
});

it('fails an end-to-end case of a skill that no target host can read', async () => {
  const { engines, stub } = await stubbedModel((request) => routeTo(request, 'post'));
  const registry = registryOf({
    'skilldesk.yaml': 'hosts: [codex]\n',
    'post/SKILL.md': `\n${skillFile('post', PARCEL)}`,
    'post/main.js': 'console.log("{}");',
    'post/tests/skilltest.yaml': JSON.stringify({ e2e: [{ query: PARCEL }] }),
  });
  const { results } = await runOf(registry, { engines, scripts: {} } as RunOptions);
  expect(results).toMatchObject([{ status: 'failed', message: expect.stringContaining('No target host') }]);
  expect(stub.requests).toEqual([]);
});
