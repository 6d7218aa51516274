import fs from 'node:fs';
import { expect, test } from 'vitest';
import { removeSafely, writeSafely } from '../../../server/src/base/write';
import { folderOf } from '../../support/skills';

const read = (file) => fs.readFileSync(file, 'utf8');
const onUnix = test.skipIf(process.platform === 'win32');

test('creates the folder, and leaves no other file in it', () => {
  const folder = folderOf({});
  writeSafely(`${folder}/a/b/菜.md`, '豌豆', { within: [folder] });
  expect(read(`${folder}/a/b/菜.md`)).toBe('豌豆');
  expect(fs.readdirSync(`${folder}/a/b`)).toEqual(['菜.md']);
});

onUnix.each([0o600, 0o755, 0o666])('keeps mode %i', (mode) => {
  const file = `${folderOf({ a: 'old' })}/a`;
  fs.chmodSync(file, mode);
  writeSafely(file, 'new');
  expect([read(file), fs.statSync(file).mode & 0o777]).toEqual(['new', mode]);
});

test('neither replaces nor removes a read-only file', () => {
  const file = `${folderOf({ a: 'old' })}/a`;
  fs.chmodSync(file, 0o444);
  expect(() => writeSafely(file, 'new')).toThrow('read-only');
  expect(() => removeSafely(file)).toThrow('read-only');
  expect(read(file)).toBe('old');
});

test('leaves a file that has changed since it was read', () => {
  const folder = folderOf({ a: 'typed since' });
  expect(() => writeSafely(`${folder}/a`, 'new', { replaces: 'old' })).toThrow('has changed');
  expect([read(`${folder}/a`), fs.readdirSync(folder)]).toEqual(['typed since', ['a']]);
});

onUnix('writes through a link inside the project, even a dangling one', () => {
  const folder = folderOf({ 'shared/a': 'old' });
  for (const name of ['a', 'b']) {
    fs.symlinkSync(`shared/${name}`, `${folder}/${name}`);
    writeSafely(`${folder}/${name}`, 'new', { within: [folder] });
    expect(fs.lstatSync(`${folder}/${name}`).isSymbolicLink()).toBe(true);
    expect(read(`${folder}/shared/${name}`)).toBe('new');
  }
});

onUnix.each([
  ['a file', 'link', 'a'],
  ['a missing file', 'link', 'b'],
  ['a folder', 'link/a', '.'],
  ['a folder, below which it would make another', 'link/new/a', '.'],
])('refuses a link to %s outside the project', (_, written, target) => {
  const [project, outside] = [folderOf({}), folderOf({ a: 'old' })];
  fs.symlinkSync(`${outside}/${target}`, `${project}/link`);
  expect(() => writeSafely(`${project}/${written}`, 'new', { within: [project] })).toThrow('outside');
  expect([read(`${outside}/a`), fs.readdirSync(outside)]).toEqual(['old', ['a']]);
});

onUnix('takes a project that is itself reached through a link', () => {
  const folder = folderOf({ 'real/a': 'old' });
  fs.symlinkSync('real', `${folder}/project`);
  writeSafely(`${folder}/project/a`, 'new', { within: [`${folder}/project`] });
  expect(read(`${folder}/real/a`)).toBe('new');
});
