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
  const client = {
    workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  };
  const server = await startServer(folder, {}, accept, client);
  const names = async () => (await server.request(listSkills)).map(({ name }) => name);
  await names();
  const descriptors = `/proc/${server.pid}/fdinfo`;
  const watches = () =>
    fs
      .readdirSync(descriptors)
      .flatMap((name) => fs.readFileSync(`${descriptors}/${name}`, 'utf8').match(/^inotify/gm) ?? []).length;
  return { ...server, folder, names, watches };
}

describe.runIf(process.platform === 'linux')("folders that the editor's watcher misses", () => {
  it.each(['', '.claude/', 'skills/'])(
    'are followed from their top, also when made again (git ignores %j)',
    async (ignored) => {
      const server = await open({ '.gitignore': ignored });
      for (const name of ['hike', 'swim']) {
        fs.mkdirSync(`${server.folder}/.claude/skills/${name}`, { recursive: true });
        await server.changedOnDisk('.claude');
        expect(await server.names()).toEqual([]);
        writeTree(server.folder, { [`.claude/skills/${name}/SKILL.md`]: skill(name) });
        await expect.poll(server.names).toEqual([name]);
        fs.rmSync(`${server.folder}/.claude`, { recursive: true });
        await expect.poll(server.names).toEqual([]);
      }
    },
  );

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

  it('give their watches back when there are too many, and when the workspace folder is closed', async () => {
    const server = await open({ 'skills/hike/SKILL.md': skill('hike'), 'a/b/keep': '' });
    for (const top of ['one', 'two', 'three']) {
      for (let at = 0; at < 1600; at++)
        fs.mkdirSync(`${server.folder}/a/b/${top}/${at}`, { recursive: true });
      await server.changedOnDisk(`a/b/${top}`);
      await server.names();
    }
    // The last 1,601, the skill and the two folders above it.
    await expect.poll(server.watches).toBe(1604);
    await server.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
      event: { added: [], removed: [{ uri: server.uri('').slice(0, -1), name: 'project' }] },
    });
    expect(await server.names()).toEqual([]);
    await expect.poll(server.watches).toBe(0);
  });
});
