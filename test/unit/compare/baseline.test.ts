import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { baselineAt, counterpartOf } from '../../../server/src/project/git/baseline';
import { Repository } from '../../../server/src/project/git/repository';
import { disk } from '../../../server/src/base/disk';
import { commitAll, git } from '../../support/git';
import { folderOf, registryAt, skillFile, writeTree } from '../../support/skills';

const descriptions = (registry) => registry.skills.map((skill) => `${skill.name}: ${skill.description}`);

describe('the skills at a ref', () => {
  test('are read from git, and the checkout and index stay as they were', async () => {
    const folder = commitAll(
      folderOf({
        'skills/天气 é/SKILL.md': skillFile('weather', '查询天气', 'parameters: schema.json'),
        'skills/天气 é/schema.json': '{"type": "object"}',
        'skills/gone/SKILL.md': `\uFEFF${skillFile('gone', 'Old').replaceAll('\n', '\r\n')}`,
      }),
    );
    fs.rmSync(`${folder}/skills/gone`, { recursive: true });
    writeTree(folder, {
      'skills/天气 é/SKILL.md': skillFile('weather', 'Edited'),
      'skills/fresh/SKILL.md': skillFile('fresh', 'New'),
    });
    const index = fs.readFileSync(`${folder}/.git/index`);

    const { registry } = await baselineAt(registryAt(`${folder}/skills`), 'HEAD');

    expect(descriptions(registry)).toEqual(['gone: Old', 'weather: 查询天气']);
    expect(registry.named('weather')[0].parameters).toEqual({ type: 'object' });
    expect(fs.readFileSync(`${folder}/.git/index`)).toEqual(index);
    expect(descriptions(registryAt(folder))).toEqual(['fresh: New', 'weather: Edited']);
  });

  test.skipIf(process.platform === 'win32')('follow links as the disk does, loops included', async () => {
    const folder = folderOf({ 'skills/a/SKILL.md': skillFile('a', 'One'), '.claude/notes.md': '' });
    fs.symlinkSync('../skills', `${folder}/.claude/skills`);
    fs.symlinkSync('loop', `${folder}/skills/loop`);
    const today = registryAt(commitAll(folder));

    const { registry } = await baselineAt(today, 'main');

    expect(registry.foldersOf(registry.skills[0])).toEqual(today.foldersOf(today.skills[0]));
    expect(registry.workspace.list(`${folder}/.claude/skills`)).toEqual(
      disk.list(`${folder}/.claude/skills`),
    );
  });

  test('can be named by a tag or a relative ref', async () => {
    const folder = commitAll(folderOf({ 'a/SKILL.md': skillFile('a', 'First') }));
    git(folder, 'tag', '--annotate', '--message', 'One', 'v1');
    writeTree(folder, { 'a/SKILL.md': skillFile('a', 'Second') });
    commitAll(folder, 'Reword');
    for (const ref of ['v1', 'HEAD~1'])
      expect(descriptions((await baselineAt(registryAt(folder), ref)).registry)).toEqual(['a: First']);
    const revisions = await new Repository(folder).recentRevisions();
    expect(revisions).toContainEqual({ ref: 'main', subject: 'Reword' });
    expect(revisions).toHaveLength(4);
  });

  test.each(['nowhere', '--output=written', '--all', '', 'HEAD\nHEAD', 'HEAD:a'])(
    '%j is no commit, and never an option',
    async (ref) => {
      const folder = commitAll(folderOf({ 'a/SKILL.md': skillFile('a', 'One') }));
      await expect(baselineAt(registryAt(folder), ref)).rejects.toThrow('There is no commit');
      expect(git(folder, 'status', '--porcelain')).toBe('');
    },
  );

  test('a moved skill is found by its name, and a renamed one by its folder', async () => {
    const folder = commitAll(
      folderOf({ 'a/SKILL.md': skillFile('a', 'One'), 'b/SKILL.md': skillFile('b', 'Two') }),
    );
    fs.renameSync(`${folder}/a`, `${folder}/moved`);
    writeTree(folder, { 'b/SKILL.md': skillFile('bee', 'Two'), 'c/SKILL.md': skillFile('c', 'Three') });
    const today = registryAt(folder);
    const { registry } = await baselineAt(today, 'HEAD');
    expect(today.skills.map((skill) => counterpartOf(skill, registry)?.name)).toEqual(['b', undefined, 'a']);
  });
});

test('changed files leave out ignored ones, new line ends and a mere new date', async () => {
  const files = { '.gitignore': '*.log\n', 'same.md': 'a\n', 'crlf.md': 'a\nb\n', 'edited 文.md': 'a\n' };
  const binary = Buffer.from([0, 1, 2]);
  const folder = commitAll(folderOf({ ...files, 'deleted.md': 'a\n', 'same.bin': binary, 'e.bin': binary }));
  writeTree(folder, { 'e.bin': Buffer.from([0, 1, 3]) });
  writeTree(folder, { 'crlf.md': 'a\r\nb\r\n', 'edited 文.md': 'b\n', 'new.md': 'a', 'run.log': 'a' });
  fs.rmSync(`${folder}/deleted.md`);
  for (const file of ['same.md', 'same.bin']) fs.utimesSync(`${folder}/${file}`, 1, 1);
  const { changedFiles } = await baselineAt(registryAt(folder), 'HEAD');
  expect(changedFiles).toEqual(
    ['deleted.md', 'e.bin', 'edited 文.md', 'new.md'].map((file) => `${folder}/${file}`),
  );
});
