import { expect, test } from 'vitest';
import { changeTotals, describeVerdict } from '../../../server/src/base/labels';

test('a compared case that is in doubt does not read as skipped', () => {
  expect(describeVerdict({ status: 'skipped', doubt: true })).toBe('in doubt');
  expect(describeVerdict({ status: 'failed', right: 1, runs: 3 })).toBe('failed 1/3');
});

test('the totals of a comparison leave out the zeros, except for regressed and fixed', () => {
  const counts = { regressed: 0, fixed: 0, noise: 0, undecided: 1, unmeasured: 0, new: 0, unchanged: 4 };
  expect(changeTotals({ counts, removed: [{ cases: 2 }, { cases: 3 }] }).map(({ title }) => title)).toEqual([
    '0 regressed',
    '0 fixed',
    '1 now skipped or in doubt',
    '4 unchanged',
    '5 removed',
  ]);
});
