const assert = require('node:assert/strict');
const { test } = require('node:test');
const { nextRuns } = require('../cron');

const wednesday = Date.parse('2031-01-01T00:00Z');

test('steps start at the beginning of their range', () => {
  assert.deepEqual(nextRuns('10-40/20 0 * * *', wednesday, 2), ['2031-01-01T00:10Z', '2031-01-01T00:30Z']);
});

test('0, 7 and SUN all mean Sunday', () => {
  for (const day of ['0', '7', 'SUN'])
    assert.deepEqual(nextRuns(`0 0 * * ${day}`, wednesday, 1), ['2031-01-05T00:00Z']);
});

test('a day of month and a weekday each fire alone', () => {
  assert.deepEqual(nextRuns('0 0 2 * fri', wednesday, 2), ['2031-01-02T00:00Z', '2031-01-03T00:00Z']);
});

test('a date that does not exist never fires', () => {
  assert.deepEqual(nextRuns('0 0 30 feb *', wednesday, 1), []);
});
