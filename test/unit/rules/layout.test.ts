import { expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { DESCRIPTION, FILE, findingsOf, levelsOf, sound } from './support';

test.each([
  ['flavors/web', 'Sow in rows.\n', []],
  ['flavors/web', 'name: plan-bed\n', ['error']],
  ['plugins/web/skills', 'Sow in rows.\n', ['error']],
])('beside a skill of its name, %s with %j gives %j', (folder, text, expected) => {
  const files = { [`skills/${FILE}`]: sound(), [`${folder}/${FILE}`]: text };
  expect(levelsOf('missing-frontmatter', files)).toEqual(expected);
});

test.each([
  ['garden-bed', 'info'],
  ['plan-bed', 'warning'],
])('the name %s in garden/bed is %s', (name, level) => {
  for (const file of ['garden/bed/SKILL.md', 'garden/skills/bed/SKILL.md'])
    expect(levelsOf('name-mismatch', { [file]: skillFile(name, DESCRIPTION) })).toEqual([level]);
});

test.each([
  ['references/pots', 'Hand on to pots.', 'info'],
  ['references/pots', '', 'warning'],
  ['examples/pots', 'Look at pots.', 'warning'],
])('a skill in %s, of which the outer says %j, is %s', (folder, body, level) => {
  const files = {
    [`.agents/skills/${FILE}`]: `${sound()}\n${body}\n`,
    [`.agents/skills/plan-bed/${folder}/SKILL.md`]: skillFile('pots', 'Fills pots. Use when repotting.'),
  };
  expect(levelsOf('nested-skill', files)).toEqual([level]);
});

test.each([
  ['skills/plan-bed/start/skill.md', 0],
  ['site/public/skill.md', 0],
  ['skills/plan-bed/first-steps/skill.md', 1],
  ['skills/plan-bed/skills/start/skill.md', 1],
  ['skills/start/skill.md', 1],
])('first-steps in %s gives %i findings about its file name', (file, count) => {
  const files = {
    [`skills/${FILE}`]: `${sound()}\nSow.\n`,
    [file]: skillFile('first-steps', 'Starts a garden.'),
  };
  expect(findingsOf('file-name', files)).toHaveLength(count);
});

test('in a repository, a skill with skills below it is no root skill', () => {
  const files = {
    '.git/HEAD': 'ref: refs/heads/main\n',
    'garden/SKILL.md': skillFile('garden', 'Tends a garden.'),
    [`garden/skills/${FILE}`]: sound(),
  };
  expect(levelsOf('nested-skill', files)).toEqual([]);
});
