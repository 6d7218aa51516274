import fc from 'fast-check';
import { expect, it } from 'vitest';
import { appendRoutingCases } from '../../../server/src/skill/tests/append';
import { casesOf } from '../../../server/src/project/tests/find';
import { applyEdits } from '../../../server/src/base/source';
import { registryOf, skillFile } from '../../support/skills';

function registryWith(text) {
  const tests = text === undefined ? {} : { 'orders/tests/skilltest.yaml': text };
  return registryOf({ 'orders/SKILL.md': skillFile('orders', 'Track an order.'), ...tests });
}

function appended(text, cases) {
  const registry = registryWith(text);
  const change = appendRoutingCases(registry.workspace, registry.skills[0], cases);
  return change.kind === 'create' ? change.text : applyEdits(text, change.edits);
}

it('makes the file, and writes only what differs from the defaults', () => {
  const cases = [
    { query: 'Where is it?', expect: 'orders', history: [], arguments: {} },
    { query: 'Hi', expect: 'none', history: [{ role: 'user', text: 'Hello' }], isModelWritten: true },
  ];
  expect(appended(undefined, cases)).toBe(`routing:
  - query: Where is it?
  - query: Hi
    expect: none
    history:
      - user: Hello
    author: model
`);
});

it('keeps comments and line ends', () => {
  expect(appended('routing:\r\n- query: a # why\r\n# end', [{ query: 'b' }])).toBe(
    'routing:\r\n- query: a # why\r\n- query: b\r\n# end',
  );
});

it('refuses a file that it cannot read', () => {
  expect(() => appended('routing: [', [{ query: 'b' }])).toThrow('Fix it first');
});

it('adds a case that reads back the same, whatever the query and the file', () => {
  const files = [
    undefined,
    '',
    '# c',
    'routing:',
    'routing: []',
    'run:\n  - name: r',
    'routing:\n  - query: |\n      a\n',
  ];
  const query = fc
    .string({ unit: fc.constantFrom(...'a中 #:"\'-[{\n\\|') })
    .map((text) => text.trim())
    .filter(Boolean);
  fc.assert(
    fc.property(fc.constantFrom(...files), query, (text, query) => {
      const [before, after] = [text, appended(text, [{ query }])]
        .map(registryWith)
        .map((registry) => casesOf(registry, registry.skills[0]));
      const kept = before.filter(({ kind }) => kind !== 'broken');
      expect(after).toHaveLength(kept.length + 1);
      expect(after.at(-1)).toMatchObject({ query });
    }),
  );
});
