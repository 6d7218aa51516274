import { expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { check, described, marks, sound } from './support';

test.each([
  ['Lay out raised beds by sunlight.', ['info']],
  ['Plan Bed', ['warning']],
  ['Design raised beds by sunlight.', []],
  ['Garden: identifies crops that suit a bed.', []],
])('the description %j, with triggers in the body, gives %j', (description, levels) => {
  const findings = check(`${described(`"${description}"`)}\n## When to use\n\nIn spring.\n`);
  expect(findings.filter(({ rule }) => rule === 'no-when-to-use').map(({ severity }) => severity)).toEqual(
    levels,
  );
});

test('a value that asks for the default is harmless, and one that asks for more is not', () => {
  expect(marks(sound('context: inherit', 'effort: default'))).toEqual([]);
  expect(marks(sound('context: isolated'))).toEqual(['warning invalid-value «isolated»']);
});

test.each([
  '[Plan](<plan-file.md>)',
  '[<title>](notes/page.md)',
  '[Plan](plans/%3Cname%3E.md)',
  '[Plan](plans/YYYY-MM-DD.md)',
  'Run `<project-root>scripts/sow.py`.',
  'Read `references/<crop>.md`.',
  'Read `references/crops.md` if it exists.',
  'This wraps the upstream `references/crops.md`.',
])('%s is a placeholder', (body) => {
  expect(marks(`${sound()}\n${body}\n`)).toEqual([]);
});

test.each([
  [[], 'info'],
  [['argument-hint: bed'], 'warning'],
])("a price in a plugin's skill with %j is %s", (lines, level) => {
  const files = {
    '.claude-plugin/plugin.json': '{"name": "garden"}',
    'skills/plan-bed/SKILL.md': `${sound(...lines)}Seed costs $2.50.\n`,
  };
  expect(marks(files)).toContain(`${level} argument-substitution «$2»`);
});

test('an umbrella that hands on to its specialist does not overlap it', () => {
  const overlaps = (body, name = 'using-beds') =>
    check({
      [`${name}/SKILL.md`]: skillFile(
        name,
        'Lists what to sow in a vegetable bed. Use when the user wants a sowing plan.',
        '',
        body,
      ),
      'sow-plan/SKILL.md': skillFile(
        'sow-plan',
        'Writes a sowing plan for a vegetable bed. Use when the user asks what to sow in a bed.',
      ),
    }).filter(({ rule }) => rule === 'description-overlap');
  expect(overlaps('Follow the steps.\n')).toHaveLength(2);
  expect(overlaps('For a plan, load `sow-plan`.\n')).toEqual([]);
  expect(overlaps('See also `sow-plan`.\n', 'beds').map(({ severity }) => severity)).toEqual([
    'info',
    'info',
  ]);
});
