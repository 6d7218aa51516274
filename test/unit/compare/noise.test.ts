import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beyondNoise } from '../../../server/src/testing/compare/noise';

const pair = (before, after, runs = 3) => ({
  before: { right: before, runs },
  after: { right: after, runs },
});
const times = (count, item) => Array.from({ length: count }, () => item);
const isReal = (...group) => beyondNoise([group])[0];

test.each([
  [3, 0, 3, true],
  [0, 3, 3, true],
  [3, 1, 3, false],
  [2, 1, 3, false],
  [1, 0, 1, false],
  [3, 3, 3, false],
  [9, 3, 10, true],
  [6, 4, 10, false],
])('one case going from %i to %i of %i is beyond noise: %s', (before, after, runs, expected) => {
  expect(isReal(pair(before, after, runs))).toBe(expected);
});

test('small shifts add up when they agree, and cancel when they do not', () => {
  expect(isReal(...times(2, pair(3, 1)))).toBe(true);
  expect(isReal(...times(4, pair(1, 0, 1)))).toBe(false);
  expect(isReal(...times(5, pair(1, 0, 1)))).toBe(true);
  expect(isReal(...times(5, pair(3, 1)), ...times(5, pair(1, 3)))).toBe(false);
});

test('one clean flip counts among steady cases, but not among many that toss a coin', () => {
  expect(beyondNoise([[pair(3, 0)], ...times(500, [pair(3, 3)])])[0]).toBe(true);
  expect(beyondNoise([[pair(3, 0)], ...times(10, [pair(2, 1)])])[0]).toBe(false);
  expect(beyondNoise([[pair(10, 0, 10)], ...times(10, [pair(6, 4, 10)])])[0]).toBe(true);
});

test('an unchanged suite of 100 coin tosses is seldom said to have changed', () => {
  const tosses = fc.sample(fc.noBias(fc.integer({ min: 0, max: 63 })), 100 * 200);
  const heads = (bits) => (bits & 1) + ((bits >> 1) & 1) + ((bits >> 2) & 1);
  const suites = Array.from({ length: 200 }, (_, at) => tosses.slice(at * 100, at * 100 + 100));
  const alarms = suites.filter((suite) =>
    beyondNoise(suite.map((bits) => [pair(heads(bits), heads(bits >> 3))])).includes(true),
  );
  expect(alarms.length).toBeLessThan(10);
});
