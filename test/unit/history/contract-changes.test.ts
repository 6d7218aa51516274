import { expect, test } from 'vitest';
import { breakagesBetween } from '../../../server/src/history/contract-changes';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const text = { type: 'string' };
const one = (property) => object({ a: property });
const two = (more = {}) => object({ a: text, b: text }, more);
const either = { oneOf: [{ required: ['a'] }, { required: ['b'] }] };
const found = (before, after, role) =>
  breakagesBetween(before, after, role).map(({ kind, path }) => `${kind} ${path.join('.')}`.trim());

test.each([
  ['a new required parameter', one(text), two({ required: ['b'] }), ['required b']],
  ['a removed parameter', two(), one(text), ['removed b']],
  ['another type', one(text), one({ type: 'integer', minimum: 1 }), ['type a']],
  ['whole numbers only', one({ type: 'number' }), one({ type: 'integer' }), ['type a']],
  ['a lost value', one({ enum: ['x', 'y'] }), one({ enum: ['x'] }), ['values a']],
  ['a first list of values', one(text), one({ ...text, enum: ['x'] }), ['constraint a']],
  ['a lower maximum', one({ maximum: 9 }), one({ maximum: 5 }), ['constraint a']],
  ['a pattern', one(text), one({ ...text, pattern: '^a' }), ['constraint a']],
  ['no more extras', two(), two({ additionalProperties: false }), ['constraint']],
  ['a lost alternative', two(either), two({ required: ['a'] }), ['required a']],
  ['a change inside a list', one({ items: two() }), one({ items: one(text) }), ['removed a.[].b']],
  ['a new optional parameter', one(text), two(), []],
  ['a requirement dropped', two({ required: ['a'] }), two(), []],
  ['a new alternative', two({ required: ['a'] }), two(either), []],
  ['a wider type', one({ type: 'integer' }), one({ type: ['number', 'null'] }), []],
  ['a new value', one({ enum: ['x'] }), one({ enum: ['y', 'x'] }), []],
  ['looser bounds', one({ minimum: 2, maxLength: 3 }), one({ minimum: 1, minLength: 0 }), []],
  ['new words', one(text), one({ ...text, description: 'A city' }), []],
  ['a part moved to $defs', one(two()), { ...one({ $ref: '#/$defs/x' }), $defs: { x: two() } }, []],
  ['a split into allOf', two(), { allOf: [one(text), object({ b: text })] }, []],
])('arguments: %s', (_, before, after, expected) => {
  expect(found(before, after, 'parameters')).toEqual(expected);
});

test.each([
  ['a removed field', two(), one(text), ['removed b']],
  ['a field that may now be absent', two({ required: ['a'] }), two(), ['optional a']],
  ['a field that may now be null', one(text), one({ type: ['string', 'null'] }), ['type a']],
  ['a new promised field', one(text), two({ required: ['b'] }), []],
  ['a narrower type', one({ type: 'number' }), one({ type: 'integer', minimum: 0 }), []],
])('result: %s', (_, before, after, expected) => {
  expect(found(before, after, 'output')).toEqual(expected);
});

test('a schema that refers to itself is compared to the end', () => {
  const tree = (label) => object({ label, child: { $ref: '#' } });
  expect(found(tree(text), tree({ type: 'number' }), 'parameters')).toEqual(['type label']);
});
