import fs from 'node:fs';
import { expect, it } from 'vitest';
import { DEPOT } from '../support/depot';
import { startServer } from '../support/language-server';
import { folderOf, writeTree } from '../support/skills';

it.skipIf(process.platform === 'win32')('shows what cannot be read, until it is put right', async () => {
  const [link, tests] = ['skills/gone', 'skills/parcels/evals/evals.json'];
  const folder = folderOf({ ...DEPOT, [tests]: '' });
  fs.symlinkSync('nowhere', `${folder}/${link}`);
  const server = await startServer(folder);
  const rules = () => expect.poll(() => [link, tests].flatMap(server.diagnostics).map(({ code }) => code));
  await rules().toEqual(['unreadable-file', 'invalid-test']);
  fs.unlinkSync(`${folder}/${link}`);
  writeTree(folder, DEPOT);
  await server.changedOnDisk(link, tests);
  await rules().toEqual([]);
});
