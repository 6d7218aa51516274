import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { editFix, quoteFix } from '../../../server/src/rules/fixes';
import { checkedFix } from '../../../server/src/rules/read-back';
import { sourceFrom } from '../../../server/src/base/source';
import { applyFix, check, crlf, described, FILE, fixAll, frontmatter, sound } from './support';

const valuesOf = (text) => parse(text.split(/^\uFEFF?---\r?$/m)[1]);
const fixed = (text, others = {}) => fixAll({ ...others, [FILE]: text })[FILE];

function choices(text) {
  const { fixes } = check(text).find(({ rule }) => rule === 'yaml-syntax');
  return fixes().map((fix) => valuesOf(applyFix({ [FILE]: text }, fix)[FILE]));
}

describe('frontmatter', () => {
  test.each([
    described('Use when: packing', 'for a trip'),
    described('Plans a bed.', 'disable-model-invocation true'),
    described('Plans a bed', 'license MIT.'),
    described('Plans a bed.', 'owner the garden team.'),
    described('Plans a bed.', '- Sows peas.'),
    described('Plans a bed.', 'Example：peas'),
    described('Plans a bed. # draft', 'Use when sowing.'),
    described('"Plans a bed."', 'Use when sowing.'),
    described('Use when: full.  # of mails is shown.'),
    described('Use when: the # of mails is high'),
    described('Plans bed #4.  # of rows is shown.'),
    described('Plans a bed.  #draft'),
    described('Plans a bed. disable-model-invocation: true'),
    described('“Use when: sowing”'),
    described('"Plans a bed.",'),
    described('Use when: sowing"'),
    described("'It\\'s a bed'"),
    described('"Finds \\d rows.\\nUse when sowing."'),
    described('> Plans a bed. # draft'),
    sound('compatibility: > 3.8'),
    sound('compatibility: [claude-code, codex]'),
    sound('metadata: owner: kim'),
    sound('allowed-tools: - Read'),
    sound('allowed-tools: "Read", "Grep"'),
    sound('metadata:', '  beds:', '\tnorth: peas', '\t\tsouth: kale'),
    sound('license: MIT', 'license: ISC', 'license: MIT'),
    sound('metadata:', '  revision: &r 2.10', '  rows: *r'),
  ])('leaves the choice to the author in %j', (text) => {
    expect(check(text)).not.toEqual([]);
    expect(fixed(text)).toBe(text);
    expect(fixed(crlf(text))).toBe(crlf(text));
  });

  test.each([
    [described('Use when: packing', 'for a trip.'), 'Use when: packing for a trip.'],
    [described('Plans a bed.', 'Use when sowing.'), 'Plans a bed. Use when sowing.'],
    [described('Use when: full  # TODO shorten'), 'Use when: full'],
    [described('"Reads C:\\new\\beds.csv or C:\\old"'), 'Reads C:\\new\\beds.csv or C:\\old'],
  ])('fixes %j', (text, description) => {
    for (const saved of [text, crlf(text), `\uFEFF${text}`])
      expect(valuesOf(fixed(saved))).toEqual({ name: 'plan-bed', description });
  });

  test('offers each meaning', () => {
    expect(choices(described('Plans a bed.', 'disable-model-invocation true'))).toMatchObject([
      { description: 'Plans a bed.', 'disable-model-invocation': true },
      { description: 'Plans a bed. disable-model-invocation true' },
    ]);
    expect(choices(described('Use when: full.  # of mails is shown.'))).toMatchObject([
      { description: 'Use when: full.' },
      { description: 'Use when: full.  # of mails is shown.' },
    ]);
  });
});

test.each([
  ['c#.md', 'C%23.md', 'c%23.md'],
  ['c#.md', 'C%23.md#top', 'c%23.md#top'],
  ['why?.md', 'Why%3F.md', 'why%3F.md'],
  ['a b.md', 'A%20b.md', 'a%20b.md'],
  ['a b.md', '<A b.md>', '<a b.md>'],
  ['a).md', 'A%29.md', 'a%29.md'],
  ['a100%.md', 'A100%25.md', 'a100%25.md'],
  ['a%20b.md', 'A%2520b.md', 'a%2520b.md'],
  ['菜 b.md', '菜%20B.md', '菜%20b.md'],
  ['菜b.md', '%E8%8F%9CB.md', '%E8%8F%9Cb.md'],
])('the link to %s, written %s, becomes %s', (name, written, corrected) => {
  const text = (link) => `${sound()}\nSee [this](${link}) first.\n`;
  expect(fixed(text(written), { [`plan-bed/${name}`]: '' })).toBe(text(corrected));
});

test.each([
  ['[a](items.md)', { 'plan-bed/Items.md': '', 'plan-bed/ITEMS.md': '' }],
  ['Run Scripts/sow.py.', { 'plan-bed/scripts/sow.py': '', 'Scripts/sow.py': '' }],
])('%s could mean either of two files', (body, files) => {
  const text = `${sound()}\n${body}\n`;
  expect(check({ ...files, [FILE]: text }).map(({ rule }) => rule)).toContain('broken-reference');
  expect(fixed(text, files)).toBe(text);
});

test('a fix that a rule calls safe is a choice if it reads back otherwise', () => {
  const source = sourceFrom('/a.yaml', 'a: one\n  two\nb: 2\n');
  const isSafe = (fix) => checkedFix(fix).isSafe;
  expect(isSafe(quoteFix({ source, span: { start: 3, end: 12 } }, 'safe'))).toBe(true);
  expect(isSafe(quoteFix({ source, span: { start: 3, end: 6 } }, 'safe'))).toBe(false);
  expect(isSafe(editFix('', 'safe', source, { span: { start: 13, end: 13 }, text: '# ' }))).toBe(false);
});

test.each([
  [2000, true],
  [2001, false],
])('a fix of %i edits is read back: %s', (length, isSafe) => {
  const source = sourceFrom('/a.yaml', 'a: 1\n');
  const edits = Array.from({ length }, () => ({ span: { start: 5, end: 5 }, text: '\n' }));
  expect(checkedFix(editFix('', 'safe', source, ...edits)).isSafe).toBe(isSafe);
});

/** Lines as an author types them, and what they mean. Where two meanings are possible, fix-all must change nothing. */
const SETTINGS = [
  [['description: Plans a bed.'], 'Plans a bed.'],
  [['description: Use when: sowing'], 'Use when: sowing'],
  [['description: Use when: sowing', 'peas or kale.'], 'Use when: sowing peas or kale.'],
  [['description: Use when: sowing', '  peas', '', '  or kale'], 'Use when: sowing peas\nor kale'],
  [['description: Plans bed #4'], 'Plans bed #4'],
  [['description: Use when: full.  # of rows is shown.']],
  [['license: MIT', 'license: MIT'], 'MIT'],
  [['license：MIT'], 'MIT'],
  [['argument-hint: [crop] [month]'], '[crop] [month]'],
  [['compatibility: Needs: python  # TODO pin'], 'Needs: python'],
  [['metadata:', '\trevision: 2.10  # next: 3', '\tplot: north'], { revision: '2.10', plot: 'north' }],
  [['metadata:', '  note: |', '    a: b', '    # c'], { note: 'a: b\n# c\n' }],
  [['when_to_use: In spring', 'disable-model-invocation true']],
].map(([lines, value]: [string[], unknown?]) => ({ key: /^[\w-]+/.exec(lines[0])[0], lines, value }));

test('a safe fix changes no value but the one it names', () => {
  const settings = fc.uniqueArray(fc.constantFrom(...SETTINGS), { selector: ({ key }) => key, minLength: 1 });
  fc.assert(
    fc.property(settings, fc.boolean(), (chosen, isCrlf) => {
      const lf = frontmatter('name: plan-bed', ...chosen.flatMap(({ lines }) => lines));
      const text = isCrlf ? crlf(lf) : lf;
      const blocksOf = (file): Record<string, string> =>
        Object.fromEntries(
          file
            .replaceAll('\r', '')
            .slice(4, -4)
            .split(/^(?=[\w-]+[:：])/m)
            .map((block) => [/^[\w-]+/.exec(block)[0], block]),
        );
      const before = blocksOf(text);
      for (const { fixes, span } of check(text)) {
        const named = [...text.slice(0, span.end + 1).matchAll(/^([\w-]+)[:：]/gm)].at(-1)?.[1];
        for (const fix of fixes().filter(({ isSafe }) => isSafe))
          expect({ ...blocksOf(applyFix({ [FILE]: text }, fix)[FILE]), [named]: '' }).toEqual({
            ...before,
            [named]: '',
          });
      }
      const after = blocksOf(fixed(text));
      for (const { key, value } of chosen) {
        if (value === undefined) expect(after[key]).toBe(before[key]);
        else expect(parse(after[key])).toEqual({ [key]: value });
      }
    }),
    { numRuns: Number(process.env.PROPERTY_RUNS ?? 40) },
  );
});
