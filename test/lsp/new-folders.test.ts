import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { listSkills } from '../../server/src/lsp/protocol';
import { startServer } from '../support/language-server';
import { folderOf, skillFile, writeTree } from '../support/skills';

const skill = (name) => skillFile(name, `Plans a ${name}. Use when the user asks for a ${name}.`);

/** The editor offers to watch, but reports only what the test has it report. */
async function open(files) {
  const folder = folderOf(files);
  const accept = (connection) => connection.onRequest('client/registerCapability', () => null);
  const client = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  const server = await startServer(folder, {}, accept, client);
  const names = async () => (await server.request(listSkills)).map(({ name }) => name);
  await names();
  return { ...server, folder, names };
}

describe.runIf(process.platform === 'linux')("folders that the editor's watcher misses", () => {
  it('are followed once their top is reported, also after they were made again', async () => {
    const server = await open({ 'README.md': '' });
    for (const name of ['hike', 'swim']) {
      fs.mkdirSync(`${server.folder}/.claude/skills/${name}`, { recursive: true });
      await server.changedOnDisk('.claude');
      expect(await server.names()).toEqual([]);
      writeTree(server.folder, { [`.claude/skills/${name}/SKILL.md`]: skill(name) });
      await expect.poll(server.names).toEqual([name]);
      fs.rmSync(`${server.folder}/.claude`, { recursive: true });
      await expect.poll(server.names).toEqual([]);
    }
  });

  it('are followed around the skills that started the server', async () => {
    const file = 'skills/hike/SKILL.md';
    const server = await open({
      [file]: `${skill('hike')}\nRead [the map](references/map.md).\n`,
      'skills/hike/references/trails.md': '',
    });
    const codes = () => server.diagnostics(file).map(({ code }) => code);
    await expect.poll(codes).toEqual(['broken-reference']);
    writeTree(server.folder, { 'skills/hike/references/map.md': '' });
    await expect.poll(codes).toEqual([]);
    writeTree(server.folder, { 'skills/swim/SKILL.md': skill('swim') });
    await expect.poll(server.names).toEqual(['hike', 'swim']);
  });
});
