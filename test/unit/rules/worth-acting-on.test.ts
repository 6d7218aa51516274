import { expect, test } from 'vitest';
import { check as checkProject } from '../../../server/src/api/check';
import { registryOf, skillFile } from '../../support/skills';
import { applyFix, check, described, DESCRIPTION, FILE, fixAll, sound } from './support';

const levels = (id, files) => check(files).flatMap(({ rule, severity }) => (rule === id ? severity : []));

test.each([
  ['flavors/web', 'Sow in rows.\n', []],
  ['flavors/web', 'name: plan-bed\n', ['error']],
  ['plugins/web/skills', 'Sow in rows.\n', ['error']],
])('beside a skill of its name, %s with %j gives %j', (folder, text, expected) => {
  const files = { [`skills/${FILE}`]: sound(), [`${folder}/${FILE}`]: text };
  expect(levels('missing-frontmatter', files)).toEqual(expected);
});

test('a description a little over the default limit is info', () => {
  const long = (count) => described(`Use when sowing ${'hat, cap, '.repeat(count)}and c.`);
  expect(levels('description-tokens', long(55))).toEqual(['info']);
  expect(levels('description-tokens', long(90))).toEqual(['warning']);
  const own = { [FILE]: long(55), 'skilldesk.yaml': 'limits: {descriptionTokens: 210}\n' };
  expect(levels('description-tokens', own)).toEqual(['warning']);
});

test.each([
  ['garden-bed', 'info'],
  ['plan-bed', 'warning'],
])('the name %s in garden/bed is %s', (name, level) => {
  for (const file of ['garden/bed/SKILL.md', 'garden/skills/bed/SKILL.md'])
    expect(levels('name-mismatch', { [file]: skillFile(name, DESCRIPTION) })).toEqual([level]);
});

test.each([
  ["Follow almanac's `references/a.md` and `references/b.md`.", []],
  ["Write `import a from './references/a.png'`.", []],
  ["Follow this skill's `references/a.md`.", ['warning']],
  ['Follow `references/shared.md`.', []],
])('%s gives %j', (body, expected) => {
  const files = {
    'skills/garden/SKILL.md': skillFile('garden', 'Tends a garden.'),
    'skills/garden/references/shared.md': 'Water.\n',
    [`skills/garden/${FILE}`]: `${sound()}\n${body}\n`,
  };
  expect(levels('broken-reference', files)).toEqual(expected);
});

test('a home folder of one letter is a stand-in', () => {
  const script = (user) => ({ [FILE]: sound(), 'plan-bed/scripts/a.py': `open("/Users/${user}/beds")\n` });
  expect(levels('install-path', script('u'))).toEqual([]);
  expect(levels('install-path', script('mkoch'))).toEqual(['warning']);
});

test('a report warns of a pair once', async () => {
  const registry = registryOf({ [FILE]: sound(), 'sow/SKILL.md': skillFile('sow', DESCRIPTION) });
  const { findings } = await checkProject({ registry, skills: registry.skills, paths: [] } as never);
  const overlaps = findings.filter(({ rule }) => rule === 'description-overlap');
  expect(overlaps.map(({ severity }) => severity)).toEqual(['warning', 'info']);
});

test.each([
  ['Triggers: "sow", "plant"'],
  ['Use for: beds: any size', 'and pots.'],
  ['触发词："播种"'],
  ['and what to plant'],
])('the line %s is put back into the block above it', (...slipped) => {
  const block = ['    Plans a bed.', '', '    Use when asked what to sow'];
  const files = { [FILE]: described('|', ...block, ...slipped, 'license: MIT') };
  const [finding, ...others] = check(files).filter(({ rule }) => rule === 'yaml-syntax');
  expect([finding.text, others]).toEqual([slipped[0], []]);
  expect(fixAll(files)).toEqual(files);
  expect(applyFix(files, finding.fixes()[0])[FILE]).toBe(
    described('|', ...block, ...slipped.map((line) => `    ${line}`), 'license: MIT'),
  );
});

test('a key below a block stays a key', () => {
  const files = { [FILE]: described('|', `  ${DESCRIPTION}`, 'compatibility: Needs: a spade') };
  expect(fixAll(files)[FILE]).toContain('\ncompatibility: "Needs: a spade"');
});
