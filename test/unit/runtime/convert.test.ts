import { expect, it } from 'vitest';
import { stringifyExact } from '../../../server/src/formats/exact';
import { convertInput } from '../../../server/src/formats/schema/convert';
import { validateValue } from '../../../server/src/formats/schema/validate';

const convert = (schema, input) => convertInput(schema, input, (value) => validateValue(schema, value));
const one = (a, value) => convert({ properties: { a }, $defs: { n: { type: 'integer' } } }, { a: value });
const integer = { type: 'integer' };

it.each([
  [integer, '3', 3],
  [{ type: 'number' }, '-0.5', -0.5],
  [{ type: 'boolean' }, 'false', false],
  [{ enum: [1, 2] }, '2', 2],
  [{ $ref: '#/$defs/n' }, '3', 3],
  [{ anyOf: [integer, { type: 'null' }] }, '3', 3],
  [{ type: 'array', items: integer }, ['1', 2], [1, 2]],
  [{ additionalProperties: integer }, { x: '1' }, { x: 1 }],
  [
    { anyOf: [{ type: 'object', properties: { x: integer, y: { default: 0 } } }, { type: 'null' }] },
    { x: '1' },
    { x: 1, y: 0 },
  ],
  [{ type: ['string', 'integer'] }, '3', '3'],
  [{}, 'true', 'true'],
])('%j takes %j as %j', (schema, given, a) => {
  expect(one(schema, given)).toEqual({ input: { a }, problems: [] });
});

it.each([
  ...['', '3.5', '007', '0x10', 'true', null, true].map((value) => [integer, value]),
  ...['1', 'yes', 0].map((value) => [{ type: 'boolean' }, value]),
  [{ type: 'string' }, 3],
])('%j refuses %j', (schema, given) => {
  expect(one(schema, given).problems).toMatchObject([{ path: ['a'] }]);
});

it('keeps every digit', () => {
  expect(stringifyExact(one(integer, '9007199254740993').input)).toBe('{"a":9007199254740993}');
});

it('leaves out a default that the contract would refuse', () => {
  const properties = { a: { type: 'string', default: null }, b: { default: 1 } };
  expect(convert({ properties }, {})).toEqual({ input: { b: 1 }, problems: [] });
  const oneOf = [{ required: ['b'] }, { required: ['c'] }];
  expect(convert({ properties, oneOf }, { c: 2 })).toEqual({ input: { c: 2 }, problems: [] });
});
