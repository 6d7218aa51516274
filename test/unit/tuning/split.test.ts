import fc from 'fast-check';
import { expect, test } from 'vitest';
import { comparable, split } from '../../../server/src/tuning/split';

const hit = (query, skill = 'a') => ({
  kind: 'routing',
  skill,
  query,
  expect: { kind: 'skill', name: skill },
});
const miss = (query, skill = 'a') => ({ ...hit(query, skill), expect: { kind: 'other' } });
const ten = (make, word) => Array.from({ length: 10 }, (_, at) => make(`${word} ${at}`));
const queries = (cases) => cases.map(({ query }) => query).sort();

test('holds out 40% of the hits and 40% of the near misses, whatever their order', () => {
  const cases = [...ten(hit, 'hit'), ...ten(miss, 'miss')];
  const { training, heldOut } = split(cases, '');
  expect(training).toHaveLength(12);
  expect(heldOut.filter(({ query }) => query.startsWith('hit'))).toHaveLength(4);
  expect(heldOut.filter(({ query }) => query.startsWith('miss'))).toHaveLength(4);
  expect(queries(split(cases.toReversed(), '').heldOut)).toEqual(queries(heldOut));
});

test('a query that the prompt spells out anyway is never held out', () => {
  const { heldOut } = split(
    [...ten(hit, '查天气'), ...ten(hit, 'hit')],
    queries(ten(hit, '查天气，')).join('\n'),
  );
  expect(heldOut.map(({ query }) => query.slice(0, 3))).toEqual(['hit', 'hit', 'hit', 'hit']);
});

test('no query is on both sides, even when two skills test it in two spellings', () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[a-d ]{1,3}$/)), (texts) => {
      const cases = texts.flatMap((text) => [hit(text), miss(`${text.toUpperCase()}?`, 'b')]);
      const { training, heldOut } = split(cases, '');
      const seen = new Set(queries(training).map(comparable));
      expect(heldOut.filter(({ query }) => seen.has(comparable(query)))).toEqual([]);
      expect(training.length + heldOut.length).toBe(cases.length);
    }),
  );
});
