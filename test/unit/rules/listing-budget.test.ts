import { expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { DESCRIPTION, levelsOf } from './support';

const crops = (folder, count, description) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      `${folder}/crop-${at}/SKILL.md`,
      skillFile(`crop-${at}`, description),
    ]),
  );

test('skills that exceed the budgets of two hosts get one warning', () => {
  const files = {
    'skilldesk.yaml': 'hosts: [claude-code, copilot-cli]\n',
    ...crops('.claude/skills', 20, `Use when sowing ${'peas, '.repeat(150)}or beans.`),
  };
  expect(levelsOf('listing-budget', files).sort()).toEqual(['info', 'warning']);
});

test.each([
  [18, 'info'],
  [68, 'warning'],
  [220, 'warning'],
])('a plugin of %d skills that overflows the listing gets %s', (count, level) => {
  const files = {
    ...crops('skills', count, `${DESCRIPTION} ${DESCRIPTION}`),
    '.claude-plugin/plugin.json': '{"name": "farm"}',
  };
  expect(levelsOf('listing-budget', files)).toEqual([level]);
});

test.each([
  [68, 'warning'],
  [120, 'info'],
])('a plain collection of %d skills whose descriptions do not fit gets %s', (count, level) => {
  const found = levelsOf('listing-budget', crops('skills', count, `${DESCRIPTION} ${DESCRIPTION}`));
  expect(found[0]).toBe(level);
});
