import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { disk } from '../../../server/src/base/disk';
import { logsIn } from '../../../server/src/usage/find';
import { folderOf } from '../../support/skills';

/** Lists every entry as a link, as libuv does for reparse points. */
function asInOneDrive() {
  const answers = { isSymbolicLink: true, isFile: false, isDirectory: false };
  for (const [method, answer] of Object.entries(answers)) {
    const spy = vi.spyOn(fs.Dirent.prototype, method).mockReturnValue(answer);
    onTestFinished(() => spy.mockRestore());
  }
}

it('a reparse point is listed as what it is', () => {
  const folder = folderOf({ 'SKILL.md': '', 'scripts/a.py': '' });
  asInOneDrive();
  expect(disk.list(folder)).toEqual(
    expect.arrayContaining([
      { name: 'SKILL.md', kind: 'file', isLink: false },
      { name: 'scripts', kind: 'folder', isLink: false },
    ]),
  );
});

it('logs are found below one', () => {
  const folder = folderOf({ 'project/a.jsonl': '' });
  asInOneDrive();
  expect(logsIn(folder, expect.unreachable)).toEqual([path.join(folder, 'project/a.jsonl')]);
});
