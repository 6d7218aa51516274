import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { listSkills } from '../../server/src/lsp/protocol';
import { startServer } from '../support/language-server';
import { folderOf, skillFile, writeTree } from '../support/skills';

const DESCRIPTION = 'Plans a day hike. Use when the user asks for a trail.';
const good = skillFile('hike', DESCRIPTION);
const misnamed = skillFile('walk', DESCRIPTION);

const underlined = (server, file, text) =>
  server.diagnostics(file).map(({ range }) => TextDocument.create('', '', 0, text).getText(range));
const names = async (server) => (await server.request(listSkills)).map((skill) => skill.name);

describe('diagnostics', () => {
  it('cover closed files, follow typing, and return to the saved text on close', async () => {
    const file = 'my skills é/hike/SKILL.md';
    const server = await startServer(
      folderOf({ [file]: misnamed, 'junk/SKILL.md': Buffer.from([0xff, 0xfe, 0]) }),
    );
    await expect.poll(() => underlined(server, file, misnamed)).toEqual(['walk']);
    await server.type(file, good);
    await expect.poll(() => server.diagnostics(file)).toEqual([]);
    await server.close(file);
    await expect.poll(() => underlined(server, file, misnamed)).toEqual(['walk']);
  });

  it('follow typing in a file that belongs to no skill, and go when it is deleted', async () => {
    const file = 'skilldesk.yaml';
    const folder = folderOf({ 'hike/SKILL.md': good, [file]: 'hosts: [codx]\n' });
    const server = await startServer(folder);
    const codes = () => server.diagnostics(file).map(({ code }) => code);
    await expect.poll(codes).toEqual(['invalid-config']);
    await server.type(file, 'hosts: [codex]\nhosts: [codex]\n');
    await expect.poll(codes).toEqual(['repeated-key']);
    await server.close(file);
    await expect.poll(codes).toEqual(['invalid-config']);
    fs.rmSync(`${folder}/${file}`);
    await server.changedOnDisk(file);
    await expect.poll(codes).toEqual([]);
  });

  it('link to a page that exists', async () => {
    const server = await startServer(folderOf({ 'hike/SKILL.md': misnamed }));
    await expect.poll(() => server.diagnostics('hike/SKILL.md')).toHaveLength(1);
    const [{ code, codeDescription }] = server.diagnostics('hike/SKILL.md');
    expect(fs.readFileSync(URI.parse(codeDescription.href).fsPath, 'utf8')).toContain(code);
  });

  it('clear when a missing file is created', async () => {
    const folder = folderOf({
      'hike/SKILL.md': skillFile('hike', DESCRIPTION, '', 'Read [the maps](references/maps.md).\n'),
    });
    const server = await startServer(folder);
    await expect.poll(() => server.diagnostics('hike/SKILL.md')).toHaveLength(1);
    writeTree(folder, { 'hike/references/maps.md': '' });
    await server.changedOnDisk('hike/references');
    await expect.poll(() => server.diagnostics('hike/SKILL.md')).toEqual([]);
  });

  it('leave the old path when a folder is renamed while its file is open', async () => {
    const folder = folderOf({ 'hike/SKILL.md': misnamed });
    const server = await startServer(folder);
    await server.type('hike/SKILL.md');
    await expect.poll(() => server.diagnostics('hike/SKILL.md')).toHaveLength(1);
    fs.renameSync(`${folder}/hike`, `${folder}/stroll`);
    await server.changedOnDisk('hike', 'stroll');
    await expect
      .poll(() => [server.diagnostics('hike/SKILL.md').length, server.diagnostics('stroll/SKILL.md').length])
      .toEqual([0, 1]);
  });

  it('reach a file that git ignores for as long as it is open', async () => {
    const server = await startServer(
      folderOf({ '.gitignore': 'private\n', 'private/hike/SKILL.md': misnamed }),
    );
    expect(await names(server)).toEqual([]);
    await server.type('private/hike/SKILL.md');
    await expect.poll(() => server.diagnostics('private/hike/SKILL.md')).toHaveLength(1);
    await server.close('private/hike/SKILL.md');
    await expect.poll(() => server.diagnostics('private/hike/SKILL.md')).toEqual([]);
  });

  it('follow a file that was opened through a link', async () => {
    const folder = folderOf({ 'library/hike/SKILL.md': good, '.claude/skills/.keep': '' });
    fs.symlinkSync('../../library/hike', `${folder}/.claude/skills/hike`);
    const server = await startServer(folder);
    await server.type('.claude/skills/hike/SKILL.md', misnamed);
    await expect.poll(() => underlined(server, '.claude/skills/hike/SKILL.md', misnamed)).toEqual(['walk']);
    expect(await names(server)).toEqual(['walk']);
  });
});

describe('the registry', () => {
  it('follows a branch switch that replaces 1,000 skills', async () => {
    const branch = (prefix) =>
      Object.fromEntries(
        Array.from({ length: 1000 }, (_, n) => [
          `lib/${prefix}${n}/SKILL.md`,
          skillFile(prefix + n, `Use for topic${n}.`),
        ]),
      );
    const folder = folderOf(branch('old'));
    const server = await startServer(folder);
    expect(await names(server)).toHaveLength(1000);
    fs.rmSync(`${folder}/lib`, { recursive: true });
    writeTree(folder, branch('new'));
    await server.changedOnDisk(...Object.keys({ ...branch('old'), ...branch('new') }));
    expect(new Set(await names(server))).toEqual(new Set(Array.from({ length: 1000 }, (_, n) => `new${n}`)));
  });

  it('follows workspace folders as they are added and removed', async () => {
    const server = await startServer(folderOf({ 'hike/SKILL.md': good }));
    const other = { uri: URI.file(folderOf({ 'walk/SKILL.md': misnamed })).toString(), name: 'other' };
    const change = (added, removed) =>
      server.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
        event: { added, removed },
      });
    await change([other], []);
    expect((await names(server)).sort()).toEqual(['hike', 'walk']);
    await change([], [other]);
    expect(await names(server)).toEqual(['hike']);
  });
});

describe('code actions', () => {
  const file = 'hike/SKILL.md';
  const actionsAt = (server, line, only?) =>
    server.connection.sendRequest('textDocument/codeAction', {
      textDocument: { uri: server.uri(file) },
      range: { start: { line, character: 0 }, end: { line, character: 0 } },
      context: { diagnostics: [], only },
    });

  it.each([true, false])(
    'follow a fix with a command only where the editor has them (%s)',
    async (hasEditorCommands) => {
      const description =
        'Plans a day hike on mountain trails, with distance, ascent and huts. Use when the user asks for a hiking trail.';
      const other = 'trek/SKILL.md';
      const folder = folderOf({
        [file]: skillFile('hike', description),
        [other]: skillFile('trek', description.replace('Plans', 'Finds')),
      });
      const server = await startServer(folder, { hasEditorCommands });
      await expect
        .poll(() => server.diagnostics(file).map(({ code }) => code))
        .toContain('description-overlap');
      const commands = (await actionsAt(server, 2)).flatMap(({ command }) => command ?? []);
      const both = [server.uri(file), server.uri(other)];
      const expected = [
        { command: 'skilldesk.openSideBySide', arguments: both },
        { command: 'skilldesk.simulateRouting', arguments: [expect.any(String)] },
        { command: 'skilldesk.selectBlank', arguments: [server.uri(file), '___'] },
        { command: 'skilldesk.sharpenOverlap', arguments: both },
      ];
      expect(commands).toMatchObject(hasEditorCommands ? expected : []);
    },
  );

  it.each([[undefined], [['source.fixAll']]])(
    'quote a value, for the version that was typed (only: %j)',
    async (only) => {
      const server = await startServer(folderOf({ [file]: good }));
      const text = skillFile('hike', 'Plans a hike. Use when: asked for a trail.');
      await server.type(file, text);
      const [{ edit }] = await actionsAt(server, 2, only);
      const [{ textDocument, edits }] = edit.documentChanges;
      expect(textDocument.version).toBe(1);
      expect(TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits)).toMatch(
        /description: (["'])Plans a hike. Use when: asked for a trail.\1\n/,
      );
    },
  );

  it('remove a byte order mark from the saved file', async () => {
    const folder = folderOf({ [file]: `\uFEFF${good}` });
    const server = await startServer(folder);
    await server.type(file, good);
    await expect.poll(() => server.diagnostics(file)).toHaveLength(1);
    const [{ command }] = await actionsAt(server, 0);
    await server.connection.sendRequest('workspace/executeCommand', command);
    expect(fs.readFileSync(`${folder}/${file}`, 'utf8')).toBe(good);
    await expect.poll(() => server.diagnostics(file)).toEqual([]);
  });
});
