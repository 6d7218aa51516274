import { expect, test } from 'vitest';
import { validateValue } from '../../../server/src/formats/schema/validate';

/** A value whose first readings stand still, as they do while the machine runs other programs. */
function stalling(code, times) {
  return {
    get code() {
      if (times-- > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
      return code;
    },
  };
}
const matching = (pattern) => ({ properties: { code: { type: 'string', pattern } } });

test('time spent waiting for the processor decides nothing', () => {
  expect(validateValue(matching('^a+$'), stalling('aaa', 2))).toEqual([]);
  expect(validateValue(matching('^a+$'), stalling('b', 2))).toMatchObject([{ path: ['code'] }]);
});

test('a pattern that backtracks is stopped on a busy machine too', () => {
  expect(() => validateValue(matching('^(a+)+$'), stalling(`${'a'.repeat(60)}!`, 1))).toThrow('was stopped');
});
