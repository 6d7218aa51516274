import { expect, test } from 'vitest';
import { compareRuns } from '../../../server/src/testing/compare/compare';

/** A status for a verdict that chance has no part in, or the right runs out of three. */
function result(outcome, at, more = {}) {
  const status = typeof outcome === 'string' ? outcome : outcome >= 2 ? 'passed' : 'failed';
  const chosen = status === 'passed' ? 'a' : 'b';
  return {
    case: {
      id: `${at}`,
      name: `${at}`,
      skill: 'a',
      kind: 'routing',
      expect: { kind: 'skill', name: 'a' },
      ...more,
    },
    status,
    message: '',
    trace: {},
    ...(['passed', 'failed'].includes(status) && { routing: { chosen, choices: [chosen] } }),
    ...(typeof outcome === 'number' && { tally: { right: outcome, runs: 3 } }),
  };
}
const runOf = (results) => ({ setup: { engine: 'offline' }, results });
const compare = (before, after) =>
  compareRuns(
    'main',
    ...[before, after].map((outcomes) => runOf(outcomes.map((one, at) => result(one, at)))),
  );
const changes = ({ cases }) => cases.map(({ change }) => change);
const metric = ({ metrics }, name, skill?) => metrics.find((one) => one.name === name && one.skill === skill);

test.each([
  ['passed', 'failed', ['regressed']],
  ['failed', 'passed', ['fixed']],
  ['failed', 'failed', []],
  ['skipped', 'failed', ['regressed']],
  ['passed', 'skipped', ['undecided']],
  ['passed', 'errored', ['unmeasured']],
  ['errored', 'failed', ['unmeasured']],
  [3, 0, ['regressed']],
  [0, 3, ['fixed']],
  [2, 1, ['noise']],
  [3, 2, []],
  ['passed', 0, ['regressed']],
  ['passed', 1, ['noise']],
  ['skipped', 0, ['unmeasured']],
  ['skipped', 'skipped', ['unmeasured']],
  ['errored', 'errored', ['unmeasured']],
])('%s, then %s: %j', (before, after, expected) => {
  expect(changes(compare([before], [after]))).toEqual(expected);
});

test('weak flips of one skill are a regression together, but not one that goes against them', () => {
  expect(changes(compare([3, 3, 3, 3, 1], [1, 1, 1, 1, 2]))).toEqual([
    ...Array(4).fill('regressed'),
    'noise',
  ]);
});

test("a metric's change is called noise when the cases behind it are", () => {
  expect(metric(compare([3, 2], [3, 1]), 'recall')).toMatchObject({ before: 1, after: 0.5, isNoise: true });
  expect(metric(compare([3, 3], [3, 0]), 'recall', 'a')).toMatchObject({ after: 0.5, isNoise: false });
  expect(metric(compare(['failed'], ['passed']), 'passed')).toMatchObject({ after: 1, isNoise: false });
});

test('metrics cover only the cases that both runs measured', () => {
  const comparison = compare(['passed', 'passed'], ['passed', 'errored', 'failed']);
  expect(changes(comparison)).toEqual(['unmeasured', 'new']);
  expect(metric(comparison, 'recall')).toMatchObject({ before: 1, after: 1 });
});

test('a case that a cancel cut short has no earlier verdict', () => {
  const before = runOf([{ ...result('skipped', 0), isCancelled: true }]);
  expect(changes(compareRuns('main', before, runOf([result('failed', 0)])))).toEqual(['unmeasured']);
});

test('a case that now expects something else is new, not regressed', () => {
  const after = runOf([result('failed', 0, { expect: { kind: 'none' } })]);
  expect(changes(compareRuns('run.json', runOf([result('passed', 0)]), after))).toEqual(['new']);
});

test('so is an eval whose exact checks have changed, unless only by being saved', () => {
  const checking = (status, pattern) =>
    runOf([result(status, 0, { kind: 'eval', checks: [{ type: 'regex', pattern, max: undefined }] })]);
  const saved = JSON.parse(JSON.stringify(checking('passed', 'a')));
  expect(changes(compareRuns('run.json', saved, checking('failed', 'b')))).toEqual(['new']);
  expect(changes(compareRuns('run.json', saved, checking('failed', 'a')))).toEqual(['regressed']);
});

test("an end-to-end failure is the script's when the model gave it the same input", () => {
  const once = (status, input) => ({
    ...result(status, 0, { kind: 'e2e' }),
    tally: { right: Number(status === 'passed'), runs: 1 },
    trace: { steps: [{ input }] },
  });
  const against = (after) => changes(compareRuns('main', runOf([once('passed', { n: 1 })]), runOf([after])));
  expect(against(once('failed', { n: 1 }))).toEqual(['regressed']);
  expect(against(once('failed', { n: 2 }))).toEqual(['noise']);
});

test('cases that were skipped twice give no metric', () => {
  expect(compare(['skipped'], ['skipped'])).toMatchObject({ counts: { unchanged: 0 }, metrics: [] });
});

test.each([
  ['engine', 'agent'],
  ['model', 'b'],
  ['host', 'codex'],
  ['strategy', 'tools'],
  ['threshold', 0.9],
])("a change of %s is no regression and no fix, but hides none of a script's", (setting, value) => {
  const setup = { engine: 'model', model: 'a', host: 'spec', strategy: 'listing', threshold: 0.5 };
  const run = (first, second, more = {}) => ({
    setup: { ...setup, ...more },
    results: [result(first, 0), result(second, 1), result(first ? 'passed' : 'failed', 2, { kind: 'run' })],
  });
  const comparison = compareRuns('run.json', run(3, 0), run(0, 3, { [setting]: value }));
  expect(changes(comparison)).toEqual(['unmeasured', 'unmeasured', 'regressed']);
  expect(comparison.setupChanges).toEqual([`${setting} ${setup[setting]} → ${value}`]);
  expect(comparison.cases[0].reason).toContain(comparison.setupChanges[0]);
});
