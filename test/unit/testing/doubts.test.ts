import { expect, it } from 'vitest';
import { runConfirmingDoubts } from '../../../server/src/api/tests';
import { verdictOn } from '../../../server/src/api/verdict';
import { compareRuns } from '../../../server/src/testing/compare/compare';
import { failLostWins } from '../../../server/src/testing/compare/lost-wins';
import { metricsOf } from '../../../server/src/testing/metrics';
import type { RunOptions } from '../../../server/src/testing/options';
import { junitOf } from '../../../server/src/testing/report/junit';
import { runCases } from '../../../server/src/testing/run';
import { parseRun, runAsJson } from '../../../server/src/testing/saved';
import { routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';
import { allCases, scriptedModel, SHOP } from './support';

const PARCEL = 'Track my parcel shipment, order number 7';
const RAIN = 'Weather forecast: rain and wind?';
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
  expect(verdictOn({ run })).toEqual({ status: 'passed', notes: [expect.stringContaining('in doubt: 1')] });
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
  [
    'a firm win that is lost',
    PARCEL,
    { 'orders/SKILL.md': skillFile('orders', 'Bake bread.'), 'post/SKILL.md': skillFile('post', PARCEL) },
    'failed',
  ],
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

it('asks the model about the doubts alone', async () => {
  const { engines, stub } = await scriptedModel((request) => routeTo(request, 'weather'));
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
