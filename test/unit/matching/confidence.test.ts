import path from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../../server/src/api/project';
import { rankerFor } from '../../../server/src/matching/listing-ranker';
import { prepareQuery, prepareWithIntent } from '../../../server/src/matching/query';
import { Ranker } from '../../../server/src/matching/ranker';
import { fitLogistic } from '../../bench/logistic';

const { registry } = openProject(['skills'], { cwd: path.join(__dirname, '../../..') });
const examples = rankerFor(registry, 'spec');

test.each([
  ['Draft the release notes for version 3.1', 'release-notes', 'firm'],
  ['What is the weather like next week?', 'cron-next', 'weak'],
  ['Can dogs eat grapes?', undefined, 'none'],
])('%j goes to %s with confidence %s', (text, name, confidence) => {
  const ranking = examples.rank(prepareQuery(text));
  expect([ranking.winner?.name, ranking.confidence]).toEqual([name, confidence]);
});

const cutter = { name: 'clip-cutter', description: 'Trims video clips to a start and an end.' };

test('is never firm on a tie, nor on meaning alone', () => {
  const twins = Ranker.of([cutter, { ...cutter }]);
  expect(twins.rank(prepareQuery('clip cutter: trim video clips')).confidence).toBe('weak');
  expect(Ranker.of([cutter]).rank(prepareQuery('shorten my film'), { similarity: () => 1 })).toMatchObject({
    winner: cutter,
    confidence: 'weak',
  });
});

test('is as firm when a request goes on to give details', () => {
  const request = 'Draft the release notes for version 3.1 from the changelog.';
  const details = 'Marta wants them by Friday, since the Lisbon office closes early.';
  expect(examples.rank(prepareQuery(`${request} ${details}`)).confidence).toBe('firm');
});

test('hides the example under test from a request with an intent too', () => {
  const ranker = Ranker.of([{ ...cutter, examples: [{ query: 'make it shorter', use: true }] }]);
  const query = prepareWithIntent('make it shorter', 'summary: Condenses prose.');
  expect(ranker.winner(query)).toBeDefined();
  expect(ranker.winner(query, { withoutOwnExample: true })).toBeUndefined();
});

test('the fitter recovers known log odds', () => {
  const counts = [
    [0, true, 100],
    [0, false, 300],
    [1, true, 300],
    [1, false, 100],
  ] as const;
  const rows = counts.map(([x, label, weight]) => ({ signals: { bias: 1, x }, label, weight }));
  expect(fitLogistic(rows, 0)).toEqual({ bias: -1.1, x: 2.2 });
});
