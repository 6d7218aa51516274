import { describe, expect, test } from 'vitest';
import { breakagesBetween } from '../../../server/src/skill/contract-changes';
import { validateValue } from '../../../server/src/formats/schema/validate';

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

const behind = ($ref, more) => object({ a: { $ref } }, more);
const SITE = 'https://example.com/schemas';

describe.each(
  Object.entries({
    'an anchor': (who) => behind('#who', { $defs: { x: { $anchor: 'who', ...who } } }),
    'a draft-07 anchor': (who) => behind('#who', { definitions: { x: { $id: '#who', ...who } } }),
    'a relative $id': (who) => behind('who.json', { $defs: { x: { $id: 'who.json', ...who } } }),
    'a URN': (who) => behind('urn:app:who', { $defs: { x: { $id: 'urn:app:who', ...who } } }),
    'an $id relative to the root': (who) =>
      behind(`${SITE}/who`, { $id: `${SITE}/root`, $defs: { x: { $id: 'who', ...who } } }),
    "the root's own address": (who) => behind('root#/$defs/x', { $id: `${SITE}/root#`, $defs: { x: who } }),
    'a pointer within an embedded schema': (who) =>
      object(
        { a: { $id: 'inner', allOf: [{ $ref: '#/$defs/x' }], $defs: { x: who } } },
        { $defs: { x: { type: 'null' } } },
      ),
    escapes: (who) => behind('#/definitions/a~1b~0%20%E4%BA%BA', { definitions: { 'a/b~ 人': who } }),
    'a pointer into a list': (who) => behind('#/$defs/x/anyOf/1', { $defs: { x: { anyOf: [text, who] } } }),
    'a pointer outside $defs': (who) => behind('#/components/who', { components: { who } }),
    'a chain': (who) => behind('#/$defs/x', { $defs: { x: { $ref: '#/$defs/y' }, y: who } }),
    'a single allOf': (who) => object({ a: { allOf: [{ $ref: '#/$defs/x' }] } }, { $defs: { x: who } }),
    'a reference at the root': (who) => ({ $ref: '#who', $defs: { x: { $anchor: 'who', ...one(who) } } }),
    'looser siblings': (who) =>
      object(
        { a: { $ref: '#/$defs/x', type: ['object', 'null'], properties: { name: { maxLength: 99 } } } },
        { $defs: { x: who } },
      ),
  }),
)('a schema behind %s', (_, moved) => {
  const who = (name, more = {}) => object({ name, ...more }, { required: ['name'] });
  const name = { ...text, maxLength: 9 };

  test.each(['parameters', 'output'])('is no change of %s, there or back', (role) => {
    expect(validateValue(moved(who(name)), { a: {} })).toMatchObject([{ path: ['a', 'name'] }]);
    expect(found(one(who(name)), moved(who(name)), role)).toEqual([]);
    expect(found(moved(who(name)), one(who(name)), role)).toEqual([]);
  });

  test('is still compared', () => {
    const after = moved(who({ ...text, maxLength: 5 }));
    expect(found(one(who(name, { age: text })), after, 'parameters')).toEqual([
      'constraint a.name',
      'removed a.age',
    ]);
  });
});

test.each(['#nobody', '#/$defs/nobody', 'other.json#/who', `${SITE}/who`, 'http://[', '#/%'])(
  'what %s stands for is unknown, so only the rest can break',
  ($ref) => {
    const inline = object({ a: two({ required: ['a'] }), b: text });
    for (const a of [{ $ref }, { allOf: [{ $ref }] }, { anyOf: [{ $ref }, { type: 'null' }] }]) {
      expect(found(inline, one(a), 'parameters')).toEqual(['removed b']);
      expect(found(inline, one(a), 'output')).toEqual(['removed b']);
      expect(found(one(a), inline, 'parameters')).toEqual([]);
    }
  },
);

test('the type behind a branch counts', () => {
  const optional = (x) =>
    object({ a: { anyOf: [{ $ref: '#/$defs/x' }, { type: 'null' }] } }, { $defs: { x } });
  expect(found(one({ type: ['string', 'null'] }), optional(text), 'parameters')).toEqual([]);
  expect(found(optional(text), optional({ type: 'number' }), 'parameters')).toEqual(['type a']);
});

test('recursion may change its form', () => {
  const tree = (child, more = {}) => object({ label: text, child }, more);
  const forms = [
    tree({ $ref: '#' }),
    tree(tree({ $ref: '#' })),
    tree({ $dynamicRef: '#node' }, { $dynamicAnchor: 'node' }),
    tree({ $ref: '#' }, { allOf: [object({ child: { $ref: '#' } })] }),
    { $ref: '#node', $defs: { x: tree({ $ref: '#node' }, { $anchor: 'node' }) } },
  ];
  for (const before of forms)
    for (const after of forms) expect(found(before, after, 'parameters')).toEqual([]);
});
