import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skilldesk } from '../support/cli';
import { commitAll } from '../support/git';
import { folderOf, skillFile, writeTree } from '../support/skills';
import { IS_WINE } from '../support/wine';

const linking = (name, body) => skillFile(name, `Use when the user says ${name}.`, '', body);

test('--max-warnings and --fail-if-empty decide the exit code', async () => {
  const folder = folderOf({ 'kale/SKILL.md': linking('kale', '[a](a.md)\n'), 'empty/.keep': '' });
  const exitOf = async (...args) => (await skilldesk(folder, ['check', ...args])).exitCode;
  expect(await exitOf('--max-warnings', '1', '--fail-if-empty')).toBe(0);
  expect(await exitOf('--max-warnings', '0')).toBe(1);
  expect(await exitOf('--max-warnings', 'few')).toBe(2);
  expect(await exitOf('empty', '--fail-if-empty')).toBe(1);
  expect(await exitOf('--only-new')).toBe(2);
});

test.skipIf(IS_WINE)('--only-new keeps what the ref lacks, whatever has moved', async () => {
  const folder = commitAll(folderOf({ 'old/kale/SKILL.md': linking('kale', '[a](a1.md)\n') }));
  fs.renameSync(`${folder}/old`, `${folder}/new`);
  writeTree(folder, { 'new/kale/SKILL.md': linking('kale', '[b](a2.md)\n\n[a](a1.md)\n') });
  const { stdout } = await skilldesk(folder, [
    'check',
    '--against',
    'HEAD',
    '--only-new',
    '--format',
    'json',
  ]);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([{ rule: 'broken-reference', line: 6 }]);
});

test('text output says a repeated finding once, names each place, and tells what was left out', async () => {
  const names = ['kale', 'leek', 'pea', 'yam'];
  const skills = names.map((name) => [`${name}/SKILL.md`, linking(name, '[a](a.md)\n')]);
  const { stdout } = await skilldesk(folderOf({ ...Object.fromEntries(skills), 'fixtures/a/SKILL.md': '' }), [
    'check',
  ]);
  expect(stdout.match(/does not exist/g)).toHaveLength(1);
  for (const name of names) expect(stdout).toContain(`${name}/SKILL.md:6:5`);
  expect(stdout).toContain('Left out 1 fixture, template, example or archived copy: fixtures/a/SKILL.md.');
});
