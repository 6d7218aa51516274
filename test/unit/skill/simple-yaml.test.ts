import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSimpleYaml } from '../../../server/src/formats/simple-yaml';
import { readYaml } from '../../../server/src/formats/yaml';
import { sourceFrom } from '../../../server/src/base/source';

const pieces = [
  'tide',
  'a b',
  '潮汐',
  '😀',
  '1',
  '2.10',
  '1.2.3',
  '0x1F',
  '1e3',
  '1E-3',
  '0o7',
  '2026-01-02',
  '3d',
  '.inf',
  'true',
  'Null',
  'no',
  '~',
  "''",
  '\\"',
];
const marks = [...` :#-?,[]{}&*!|>'"%@\`\\\t\u00A0\u3000\u2028`, ': ', ' #', '---', '...'];
const text = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, fc.constantFrom(...marks)), {
    maxLength: 3,
  })
  .map((parts) => parts.join(''));
const scalar = fc
  .tuple(fc.constantFrom('', '', '"', "'"), text)
  .map(([quote, inner]) => quote + inner + quote);
const key = fc.constantFrom('name', 'description', 'x-1', 'a_b', 'true', 'on');
const indent = fc.constantFrom('  ', '  ', '  ', '  ', '  ', '', ' ', '    ');
const below = (line) =>
  fc
    .array(fc.tuple(indent, line), { minLength: 1, maxLength: 3 })
    .map((all) => all.map((parts) => `\n${parts.join('')}`).join(''));
const pair = fc.tuple(key, scalar).map((parts) => parts.join(': '));
const entry = fc.oneof(
  pair,
  fc
    .tuple(key, fc.array(scalar, { maxLength: 3 }), fc.constantFrom(',', ', ', ' , '))
    .map(([name, items, comma]) => `${name}: [${items.join(comma)}]`),
  fc
    .tuple(key, fc.constantFrom(': >', ': >-', ': |', ': |-', ': |+', ':'), below(text))
    .map((parts) => parts.join('')),
  fc
    .tuple(
      key,
      below(
        fc.oneof(
          pair,
          key.map((name) => `${name}:`),
        ),
      ),
    )
    .map((parts) => parts.join(':')),
  fc.tuple(key, below(scalar.map((item) => `- ${item}`))).map((parts) => parts.join(':')),
);
const document = fc
  .tuple(
    fc.array(fc.tuple(entry, fc.constantFrom('\n', '\n', '\n\n', ' \n', '\n    \n', '')), { maxLength: 3 }),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([entries, lineEnd]) => entries.flat().join('').replaceAll('\n', lineEnd));

it('gives the same tree as the yaml library whenever it gives one', () => {
  let accepted = 0;
  const property = fc.property(document, (yaml) => {
    const root = readSimpleYaml(yaml, 4);
    if (!root) return;
    accepted++;
    expect({ root, faults: [] }).toEqual(
      readYaml(sourceFrom('/a.md', `---\n${yaml}`), { start: 4, end: yaml.length + 4 }),
    );
  });
  fc.assert(property, { numRuns: 10_000 });
  expect(accepted).toBeGreaterThan(500);
});
