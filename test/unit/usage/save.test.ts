import { expect, it } from 'vitest';
import { testsFromUse } from '../../../server/src/api/usage/save';
import { projectOf, registryOf, ROOT, skillFile } from '../../support/skills';

function save(ticked) {
  const registry = registryOf({
    'bread/SKILL.md': skillFile('bread', 'Bakes sourdough. Use when asked for a loaf.'),
    'jam/SKILL.md': skillFile('jam', 'Boils berries. Use when asked for preserves.'),
    'jam/tests/skilltest.yaml': 'routing:\n  - query: Something sweet\n',
    'tea/SKILL.md': skillFile('tea', 'Brews oolong. Use when asked to steep leaves.'),
  });
  return testsFromUse(projectOf(registry), ticked);
}

it('masks and marks each test, and keeps one for no skill with the nearest', () => {
  const { changes } = save([
    { query: ` Brew for ghp_${'a1B2'.repeat(9)}\n`, expected: 'tea' },
    { query: 'Where does oolong grow?', expected: null },
  ]);
  expect(changes).toEqual([
    {
      kind: 'create',
      path: `${ROOT}/tea/tests/skilltest.yaml`,
      text: `routing:
  - query: Brew for ***
    author: usage
  - query: Where does oolong grow?
    expect: none
    author: usage
`,
    },
  ]);
});

it("warns of a contradiction with another skill's test", () => {
  expect(save([{ query: 'Something sweet', expected: 'bread' }]).warnings).toEqual([
    expect.stringContaining('contradicts a test of jam'),
  ]);
});

it.each([
  [' ', 'tea', 'is empty'],
  ['A cup ', 'bread', 'are the same'],
  ['Something sweet', 'jam', 'already a test'],
  ['A slice', 'cake', 'is gone'],
])('refuses everything for %j meant for %s', (query, expected, message) => {
  expect(() =>
    save([
      { query: 'A cup', expected: 'tea' },
      { query, expected },
    ]),
  ).toThrow(message);
});
