import fs from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withCachedListings } from '../../../server/src/base/cached-listings';
import { disk } from '../../../server/src/base/disk';
import { folderOf } from '../../support/skills';

it.skipIf(process.platform === 'win32')('answers as the disk does, whatever has been listed', () => {
  const top = folderOf({ 'a/file': '', 'a/File': '', 'a/b/file': '', 文: '' });
  fs.symlinkSync('a', `${top}/link`);
  fs.symlinkSync('../file', `${top}/a/b/link`);
  fs.symlinkSync('nowhere', `${top}/a/link`);
  const steps = fc.array(fc.constantFrom('a', 'A', 'b', 'file', 'File', 'link', '文', 'none'), {
    maxLength: 3,
  });
  const calls = fc.array(fc.tuple(fc.constantFrom('list', 'list', 'kindOf', 'realPath'), steps), {
    size: 'large',
  });
  fc.assert(
    fc.property(calls, (all) => {
      const cached = withCachedListings(disk);
      for (const [method, names] of all) {
        const target = [top, ...names].join('/');
        expect(cached[method](target), `${method} ${target}`).toEqual(disk[method](target));
      }
    }),
  );
});
