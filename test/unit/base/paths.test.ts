import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { resolveWithin } from '../../../server/src/base/confined';
import { disk } from '../../../server/src/base/disk';
import { isInside, joinPath, relativePath, selfAndParents, toCorePath } from '../../../server/src/base/paths';
import { MAX_FILE_BYTES } from '../../../server/src/base/source';
import { folderOf } from '../../support/skills';

it('gives a Windows path one spelling', () => {
  expect(toCorePath('C:\\Users\\Zoë\\my skills\\', path.win32)).toBe('c:/Users/Zoë/my skills');
  expect([...selfAndParents('c:/a/b')]).toEqual(['c:/a/b', 'c:/a', 'c:']);
  expect(relativePath('c:/a/b', 'c:/a/c')).toBe('../c');
  expect(joinPath(toCorePath('\\\\server\\share\\a', path.win32), '../b')).toBe('//server/share/b');
});

it('does not take a longer name for a folder inside', () => {
  expect([isInside('/a/b', '/a/b/c'), isInside('/a/b', '/a/bc')]).toEqual([true, false]);
});

it('resolves no path that leaves the boundary, by dots or by a link', () => {
  const folder = folderOf({ 'outside.txt': '', 'project/skill/inside.txt': '' });
  fs.symlinkSync(`${folder}/outside.txt`, `${folder}/project/skill/link.txt`);
  const resolve = (written) => resolveWithin(disk, `${folder}/project`, `${folder}/project/skill`, written);
  expect(resolve('.\\inside.txt')).toBe(`${folder}/project/skill/inside.txt`);
  expect(['../../outside.txt', `${folder}/outside.txt`, 'link.txt'].map(resolve)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

it('says why a file on disk cannot be used', () => {
  const folder = folderOf({
    big: 'x'.repeat(MAX_FILE_BYTES + 1),
    latin: Buffer.from('café', 'latin1'),
    marked: '\uFEFFcafé',
  });
  expect(disk.read(`${folder}/big`).fault).toBe('too-large');
  expect(disk.read(`${folder}/latin`).fault).toBe('not-utf8');
  expect(disk.read(`${folder}/marked`)).toMatchObject({ text: 'café', hasBom: true });
  expect(disk.read(folder)).toBeUndefined();
});
