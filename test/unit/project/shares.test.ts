import { expect, test } from 'vitest';
import { check } from '../../../server/src/api/check';
import { openProject } from '../../../server/src/api/project';
import { pickByShare } from '../../../server/src/project/shares';
import { folderOf } from '../../support/skills';

const skill = (version) =>
  `---\nname: brew-tea\ndescription: Brews a pot of tea. Use when the user asks for tea.\nmetadata:\n  version: "${version}"\n---\nBoil water.\n`;

async function rulesWith(settings, home = 'skills') {
  const cwd = folderOf({
    'skilldesk.yaml': `skills:\n  brew-tea: ${settings}\n`,
    [`${home}/brew-tea/SKILL.md`]: skill('1.0.0'),
    [`${home}/brew-tea-next/SKILL.md`]: skill('1.1.0'),
  });
  const { findings } = await check(openProject([], { cwd }));
  return [...new Set(findings.map(({ rule }) => rule))].sort();
}

test('versions may stand side by side once they have shares, except where a host finds them', async () => {
  const shares = '{ resident: true, shares: { 1.0.0: 90, 1.1.0: 10 } }';
  expect(await rulesWith('{}')).toEqual(['description-overlap', 'duplicate-name', 'name-mismatch']);
  expect(await rulesWith(shares)).toEqual([]);
  expect(await rulesWith(shares, '.agents/skills')).toContain('duplicate-name');
});

test.each(['shares: { 1.0.0: -1 }', 'shares: { 1.0.0: 90% }', 'shares: { 2.0.0: 1 }', 'resident: often'])(
  '%s is reported',
  async (setting) => expect(await rulesWith(`{ ${setting} }`)).toContain('invalid-config'),
);

test('keys are split in proportion to the shares', () => {
  const items = [{ share: 0 }, { share: 9 }, {}, { share: 1 }];
  const picks = Array.from({ length: 2000 }, (_, key) => pickByShare(items, String(key)));
  const counts = items.map((item) => picks.filter((pick) => pick === item).length);
  expect(counts.map((count) => Math.round(count / 200))).toEqual([0, 9, 0, 1]);
  expect(counts[0] + counts[2]).toBe(0);
});
