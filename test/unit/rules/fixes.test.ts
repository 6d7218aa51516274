import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Checker } from '../../../server/src/rules/checker';
import { fixAllEdits } from '../../../server/src/rules/fix-all';
import { applyEdits } from '../../../server/src/base/source';
import { damaged } from '../../support/scraps';
import { registryOf, ROOT } from '../../support/skills';
import { applyFix, check, crlf, FILE, fixAll, frontmatter, sound } from './support';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 100);
const WORDS = [
  'sow',
  'peas:',
  '#4',
  '"raised"',
  "child's",
  '[beta]',
  '{plot}',
  '@kim',
  '*all*',
  '&co',
  '`row`',
];
const MORE_WORDS = ['C:\\beds', '菜畦：', '10:30', '50%', '-', '🌱', '!now', 'C#', 'a,b'];

/** What an author might type after a key, meaning every character of it. */
const prose = fc
  .array(fc.constantFrom(...WORDS, ...MORE_WORDS), { minLength: 1, maxLength: 6 })
  .map((words) => `${words.join(' ')} beds`);

const faultyFile = fc
  .record({
    above: fc.constantFrom('', '\n', '# Beds\n', '\uFEFF'),
    colon: fc.constantFrom(': ', ':', '：', ':\u00A0'),
    description: prose,
    lines: fc.subarray([
      '# reviewed in spring',
      'metadata:\n\tplot: north  # sunny',
      'argument-hint: [crop] [month]',
      'version: 2.10  # next: 3',
      'compatibility: Needs: python',
    ]),
  })
  .map(
    ({ above, colon, description, lines }) =>
      `${above}${frontmatter('name: plan-bed', `description${colon}${description}`, ...lines)}\nSow. <!-- thinly -->\n`,
  );

const anyFile = fc.oneof(faultyFile, faultyFile.chain(damaged));

/** How often each character occurs, apart from spacing and the look-alikes that a fix swaps. */
function inventory(text) {
  const counts = new Map();
  for (const character of text.normalize('NFKC').replace(/[\s=]/g, ''))
    counts.set(character, (counts.get(character) ?? 0) + 1);
  return counts;
}

const fixed = (file) => fixAll({ [FILE]: file })[FILE];

test('fix-all loses no character, and a second run changes nothing', () => {
  fc.assert(
    fc.property(anyFile, (file) => {
      const once = fixed(file);
      const after = inventory(once);
      for (const [character, count] of inventory(file))
        expect(after.get(character)).toBeGreaterThanOrEqual(count);
      expect(fixed(once)).toBe(once);
    }),
    { numRuns },
  );
});

test('fix-all keeps comments and line ends', () => {
  fc.assert(
    fc.property(faultyFile, (file) => {
      const once = fixed(file);
      const comments = (text) => text.match(/(^|(?<= {2}))# (reviewed.*|sunny|next: 3)$|<!--.*-->/gm);
      expect(comments(once)).toEqual(comments(file));
      expect(fixed(crlf(file))).toBe(crlf(once));
    }),
    { numRuns },
  );
});

test('after fix-all, an unquoted description reads exactly as it was typed', () => {
  fc.assert(
    fc.property(prose, (description) => {
      const files = fixAll({ [FILE]: frontmatter('name: plan-bed', `description: ${description}`) });
      expect(registryOf(files).skills[0].description).toBe(description);
      expect(check(files).filter(({ severity }) => severity !== 'info')).toEqual([]);
    }),
    { numRuns },
  );
});

test("the editor's edits give the same text as the command line", () => {
  fc.assert(
    fc.property(faultyFile, (saved) => {
      const file = saved.replace('\uFEFF', '');
      const edits = fixAllEdits(new Checker(registryOf({ [FILE]: file })), `${ROOT}/${FILE}`);
      expect(applyEdits(file, edits)).toBe(fixed(file));
    }),
    { numRuns },
  );
});

const PROJECT = {
  [FILE]: `${sound('dependencies: [skill:test-soil]', 'parameters:', '  - { name: rows, type: integer, default: 2 }')}\n[a](a.md) $1.50\n`,
  'plan-bed/workflow.yaml': 'steps:\n  - id: a\n    skill: test-soil\n    with: { depth: "${input.rows}" }\n',
  'plan-bed/tests/skilltest.yaml': 'routing:\n  - query: Sow\n    expect: none\n',
  'test-soil/manifest.json':
    '{"id":"test-soil","version":"1.0","description":"Reads soil.","parameters":{"properties":{"depth":{"$ref":"#/$defs/a"}},"$defs":{"a":{"type":"integer"}}}}',
  'skilldesk.yaml': 'rules:\n  body-size: off\nlimits: { bodyLines: 9 }\n',
};

test('on half-typed files, every finding lies within its file and every quick fix changes something', () => {
  const halfTyped = fc
    .constantFrom(...Object.entries(PROJECT))
    .chain(([file, text]) => damaged(text).map((typed) => ({ ...PROJECT, [file]: typed })));
  fc.assert(
    fc.property(halfTyped, (files) => {
      for (const { source, span, fixes } of check(files)) {
        expect(0 <= span.start && span.start <= span.end && span.end <= source.text.length).toBe(true);
        for (const fix of fixes().filter(({ followUp }) => !followUp))
          expect(applyFix(files, fix)).not.toEqual(files);
      }
    }),
    { numRuns },
  );
});
