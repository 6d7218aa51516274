import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skilldesk } from '../support/cli';
import { folderOf, skillFile } from '../support/skills';

const DESCRIPTION = 'Plans a vegetable bed. Use when the user asks what to sow.';

test('pack writes the same zip in any time zone, and inspect reads it', async () => {
  const token = ['ghp', 'k3Jq8ZpL0vXr7TnB2mWc9YhD4sFg6AeU1oIx'].join('_');
  const cwd = folderOf({
    'plan-bed/SKILL.md': skillFile('plan-bed', DESCRIPTION, '', `Today: !\`date\`\n${token}\n`),
  });
  const packed = await skilldesk(cwd, ['pack', 'plan-bed'], { TZ: 'Asia/Tokyo' });
  expect(packed).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('SKILL.md:7: This looks like a secret'),
  });
  await skilldesk(cwd, ['pack', 'plan-bed', '-o', 'west.zip'], { TZ: 'America/Lima' });
  expect(fs.readFileSync(`${cwd}/west.zip`)).toEqual(fs.readFileSync(`${cwd}/plan-bed.zip`));
  const { stdout } = await skilldesk(cwd, ['inspect', 'west.zip', '--format', 'json']);
  expect(JSON.parse(stdout).runsOnLoad).toEqual([{ file: 'plan-bed/SKILL.md', line: 6, text: 'date' }]);
});

test('pack exits with 1 when the upload would refuse the skill', async () => {
  const cwd = folderOf({ 'plan-bed/SKILL.md': skillFile('plan-bed', DESCRIPTION, 'model: opus') });
  expect(await skilldesk(cwd, ['pack', 'plan-bed'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('"model"'),
  });
});
