import { expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { folderOf, skillFile } from '../support/skills';

const FILE = 'plan-bed/SKILL.md';
const TEXT = skillFile('plan-bed', 'Plans bed #4. Use when sowing.', 'metadata:\n  soil: clay');

async function start(capabilities, text = TEXT) {
  const server = await startServer(folderOf({ [FILE]: text }), {}, undefined, capabilities);
  const ask = (method, line = 0, character = 0, more = {}) =>
    server.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: server.uri(FILE) },
      position: { line, character },
      range: { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } },
      context: { diagnostics: [] },
      ...more,
    });
  await server.type(FILE);
  await expect.poll(() => server.diagnostics(FILE)).not.toEqual([]);
  return { ...server, ask };
}

it('gives plain text, flat symbols and plain edits to a client that declares nothing', async () => {
  const { ask, uri, type, connection } = await start({});
  const { contents } = await ask('hover', 1, 1);
  expect(contents).toEqual({ kind: 'plaintext', value: expect.stringContaining('1 to 64') });
  expect(contents.value).not.toContain('`');
  expect((await ask('documentSymbol')).find(({ name }) => name === 'soil')).toMatchObject({
    containerName: 'metadata',
    location: { uri: uri(FILE) },
  });
  const [{ edit }] = await ask('codeAction');
  expect(edit).toEqual({ changes: { [uri(FILE)]: [expect.objectContaining({ range: expect.anything() })] } });
  const told = new Promise((resolve) => connection.onNotification('window/showMessage', resolve));
  expect(await ask('rename', 1, 8, { newName: 'sow' })).toEqual({
    changes: { [uri(FILE)]: [expect.objectContaining({ newText: 'sow' })] },
  });
  expect(await told).toMatchObject({ message: expect.stringMatching(/Move .*plan-bed to .*sow/) });
  await type(FILE, '---\nname: plan-bed\nmeta\n---\n');
  const { items } = await ask('completion', 2, 4);
  expect(items.find(({ label }) => label === 'metadata').documentation.kind).toBe('plaintext');
});

it('gives Markdown, nested symbols and versioned edits to a client that declares them', async () => {
  const { ask } = await start(undefined);
  expect((await ask('hover', 1, 1)).contents.kind).toBe('markdown');
  expect((await ask('documentSymbol')).at(2).children).toMatchObject([{ name: 'soil' }]);
  expect((await ask('codeAction'))[0].edit.documentChanges).toMatchObject([{ textDocument: { version: 1 } }]);
});

it('moves a folder for a client that declares only file operations', async () => {
  const { ask } = await start({ workspace: { workspaceEdit: { resourceOperations: ['rename'] } } });
  expect((await ask('rename', 1, 8, { newName: 'sow' })).documentChanges.at(-1).kind).toBe('rename');
});
