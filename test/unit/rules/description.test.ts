import { expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { check, described, DESCRIPTION, FILE, findingsOf, levelsOf, marks, report } from './support';

test.each([
  'Plans a vegetable bed whenever sowing comes up.',
  'Plans a vegetable bed. Triggers on sowing and crop rotation.',
  'Plans a vegetable bed. Use for sowing calendars.',
  'Vegetable bed layouts, for allotments and small gardens.',
  '规划菜畦。当用户询问种什么时使用。',
  '规划菜畦，适用于播种和轮作安排。',
  'Plant ein Gemüsebeet für den Garten.',
])('"%s" says when, or is in a language that we cannot judge', (description) => {
  expect(report(described(description))).toEqual([]);
});

test.each([
  'Vegetable bed plans by row.',
  'Vegetable bed plans. Do not use when pruning.',
  '规划菜畦的行距和株距。',
])('"%s" does not say when', (description) => {
  expect(marks(described(description))).toEqual([`info no-when-to-use «${description}»`]);
});

test.each(['## When to use', '## 触发条件'])('triggers kept under "%s" are pointed to', (heading) => {
  expect(check(`${described('Plans a vegetable bed.')}\n${heading}\n\nIn spring.\n`)).toMatchObject([
    { rule: 'no-when-to-use', severity: 'info', line: 3, related: [{ message: 'Said here' }] },
  ]);
});

test.each([
  'disable-model-invocation: true',
  'usage: [The user asks what to sow]',
  'parameters: [{ name: rows, type: integer, description: How many }]',
])('with "%s" nothing need say when', (line) => {
  expect(report(described('Plans a vegetable bed.', line))).toEqual([]);
});

test('length is counted in characters, and the part past the limit is underlined', () => {
  const padded = (length) => `${DESCRIPTION} `.padEnd(length, 'x');
  const tooLong = (text) => findingsOf('description-too-long', described(text));
  expect(tooLong(padded(1024))).toEqual([]);
  expect(tooLong(`${padded(1024)}end`)).toMatchObject([
    { text: 'end', message: expect.stringContaining('1027 characters, and the limit is 1024') },
  ]);
  expect(tooLong('菜'.repeat(1000))).toEqual([]);
});

test('an emoji is two units for Copilot and one for the standard', () => {
  const file = described(`${DESCRIPTION} ${'🌱'.repeat(600)}`);
  const rules = (host) => check(file, { hosts: [host] }).map(({ rule }) => rule);
  expect(rules('copilot')).toEqual(['description-too-long']);
  expect(rules('spec')).toEqual(['description-tokens']);
});

test('Chinese reaches the token limit sooner', () => {
  const description = `当用户询问种什么时使用。${'规划菜畦的行距、株距与轮作。'.repeat(20)}`;
  expect(check(described(description))).toMatchObject([{ rule: 'description-tokens', severity: 'info' }]);
});

test.each([
  ['Plans a bed of <crop>. Use when sowing.', 'info description-markup «<crop>»'],
  ['>\n  Plans a bed\n  of <crop>. Use when sowing.', 'info description-markup «<crop>»'],
  [`${DESCRIPTION} Signs in with token=Zq81mmPw02kkLr.`, 'warning secret-in-description «Zq81mmPw02kkLr»'],
  ['Helps with things. Use when needed.', 'info vague-description «Helps with things. Use when needed.»'],
  [`${DESCRIPTION} Implemented in Rust.`, 'info vague-description «Implemented in»'],
])('%j', (description, mark) => {
  expect(marks(described(description))).toEqual([mark]);
});

test('a secret is never repeated, and a name or a placeholder is no secret', () => {
  expect(check(described(`${DESCRIPTION} token=Zq81mmPw02kkLr`))[0].message).not.toContain('Zq81');
  expect(
    report(described(`${DESCRIPTION} Needs sk-learn-garden-model-builder-2 and key=YOUR_KEY_123456.`)),
  ).toEqual([]);
});

test('a description a little over the default limit is info', () => {
  const long = (count) => described(`Use when sowing ${'hat, cap, '.repeat(count)}and c.`);
  expect(levelsOf('description-tokens', long(55))).toEqual(['info']);
  expect(levelsOf('description-tokens', long(90))).toEqual(['warning']);
  const own = { [FILE]: long(55), 'skilldesk.yaml': 'limits: {descriptionTokens: 210}\n' };
  expect(levelsOf('description-tokens', own)).toEqual(['warning']);
});

test('among many skills, a pair that shares only some words is info, and a copy is still a warning', () => {
  const subjects = 'violins kites canoes tulips cheese stamps clocks quilts'.split(' ');
  const others = subjects.map((name) => [`${name}/SKILL.md`, skillFile(name, `All about ${name}.`)]);
  const levelsWith = (description, more) =>
    levelsOf('description-overlap', {
      'compost/SKILL.md': skillFile('compost', 'Compost heaps, garden soil, worms, leaves and manure.'),
      'rot/SKILL.md': skillFile('rot', description),
      ...Object.fromEntries(more),
    });
  const alike = 'Compost bins, kitchen scraps, worms, straw, soil and manure.';
  expect(levelsWith(alike, others.slice(1))).toEqual(['warning', 'warning']);
  expect(levelsWith(alike, others)).toEqual(['info', 'info']);
  expect(levelsWith('Compost heaps, garden soil, worms, leaves and manure.', others)).toEqual([
    'warning',
    'warning',
  ]);
});

test('a request that names the product of only one skill is info', () => {
  const subjects = 'violins kites canoes tulips cheese stamps clocks quilts'.split(' ');
  const levelsWith = (name, ...more) =>
    levelsOf('description-overlap', {
      ...Object.fromEntries(
        [...subjects, ...more].map((one) => [`${one}/SKILL.md`, skillFile(one, `All about ${one}.`)]),
      ),
      [`${name}/SKILL.md`]: skillFile(
        name,
        'Sets up timers, valves and zones. Use when scheduling Rainbird sprinklers for lawns.',
      ),
      'watering/SKILL.md': skillFile(
        'watering',
        'Covers hoses, cans and Rainbird timers. Use when scheduling sprinklers for lawns or borders.',
      ),
    });
  expect(levelsWith('gadget-expert')).toEqual(['warning', 'warning']);
  expect(levelsWith('rainbird-expert')).toEqual(['info', 'info']);
  expect(levelsWith('rainbird-expert', 'rainbird-repairs')).toEqual(['warning', 'warning']);
});

test.each([
  ['beds-from-sheet', 'beds-to-sheet', 'info'],
  ['sheet-for-beds', 'beds-to-sheet', 'warning'],
])('the overlap of %s and %s is %s', (a, b, level) => {
  const files = {
    [`${a}/SKILL.md`]: skillFile(a, 'Converts a seed spreadsheet into a garden bed plan, row by row.'),
    [`${b}/SKILL.md`]: skillFile(b, 'Converts a garden bed plan into a seed spreadsheet, row by row.'),
  };
  expect(levelsOf('description-overlap', files)).toEqual([level, level]);
});

test.each([
  ['Call /plan-bed <crop> [--wide].', 'info'],
  ['Saves beds/<crop>.md for <first month>.', 'info'],
  ['For beds <2 m wide, or pots >30 cm.', 'warning'],
])('%s in a description is %s', (text, level) => {
  expect(levelsOf('description-markup', described(`${DESCRIPTION} ${text}`))).toEqual([level]);
});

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

test('an umbrella that hands on to its specialist does not overlap it', () => {
  const overlaps = (body, name = 'using-beds') =>
    findingsOf('description-overlap', {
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
    });
  expect(overlaps('Follow the steps.\n')).toHaveLength(2);
  expect(overlaps('For a plan, load `sow-plan`.\n')).toEqual([]);
  expect(overlaps('See also `sow-plan`.\n', 'beds').map(({ severity }) => severity)).toEqual([
    'info',
    'info',
  ]);
});
