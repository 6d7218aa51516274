import { expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { folderOf, skillFile } from '../support/skills';

const DIGEST = '技能 é/digest/SKILL.md';

async function start(capabilities?: object, more = {}) {
  const messages = [];
  const server = await startServer(
    folderOf({
      '技能 é/read-page/SKILL.md': skillFile('read-page', 'Reads a page. Use when given a link.'),
      [DIGEST]: skillFile('digest', 'Sums up. Use when asked.', 'dependencies: [skill:read-page]'),
      'notes.md': '---\nname: read-page\n---\n',
      ...more,
    }),
    {},
    (connection) =>
      void connection.onNotification('window/showMessage', ({ message }) => messages.push(message)),
    capabilities,
  );
  const ask = (method, file, line = 0, character = 0, more = {}) =>
    server.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: server.uri(file) },
      position: { line, character },
      ...more,
    });
  return { ...server, ask, messages };
}

it('completes and explains unsaved text, without snippets for a client that has none', async () => {
  const { ask, type } = await start();
  await type(DIGEST, '---\r\nname: digest\r\nmeta\r\n---\r\n');
  const { items } = await ask('completion', DIGEST, 2, 4);
  expect(items.find(({ label }) => label === 'metadata').textEdit).toEqual({
    range: { start: { line: 2, character: 0 }, end: { line: 2, character: 4 } },
    newText: 'metadata: ',
  });
  expect((await ask('hover', DIGEST, 1, 1)).contents.value).toContain('1 to 64');
});

it('navigates between skills', async () => {
  const { ask, uri, connection } = await start();
  const target = uri('技能 é/read-page/SKILL.md');
  expect(await ask('definition', DIGEST, 3, 25)).toMatchObject([{ uri: target }]);
  expect(await ask('references', DIGEST, 3, 25, { context: { includeDeclaration: false } })).toMatchObject([
    { uri: uri(DIGEST) },
    { uri: uri('notes.md') },
  ]);
  expect(await connection.sendRequest('workspace/symbol', { query: 'page' })).toMatchObject([
    { location: { uri: target } },
  ]);
  expect((await ask('documentSymbol', DIGEST)).map(({ name }) => name)).toEqual([
    'name',
    'description',
    'dependencies',
  ]);
});

it('renames by edits and then a move, and says why it will not', async () => {
  const { ask, uri, messages } = await start();
  expect(await ask('prepareRename', DIGEST, 3, 25)).toMatchObject({ placeholder: 'read-page' });
  const { documentChanges } = await ask('rename', DIGEST, 3, 25, { newName: 'open-url' });
  expect(documentChanges).toMatchObject([
    { edits: [{ newText: 'open-url' }] },
    { edits: [{ newText: 'open-url' }] },
    { kind: 'rename', newUri: uri('技能 é/open-url') },
  ]);
  expect(messages).toEqual([expect.stringContaining('left as they are: 1.')]);
  await expect(ask('rename', DIGEST, 3, 25, { newName: 'digest' })).rejects.toThrow('Another skill');
});

it('offers the other mentions to an editor that can ask about them', async () => {
  const workspaceEdit = {
    documentChanges: true,
    resourceOperations: ['rename'],
    changeAnnotationSupport: {},
  };
  const { ask, uri } = await start({ workspace: { workspaceEdit } });
  const { documentChanges, changeAnnotations } = await ask('rename', DIGEST, 3, 25, { newName: 'open-url' });
  const asked = documentChanges.filter(({ edits }) =>
    edits?.some(({ annotationId }) => changeAnnotations[annotationId].needsConfirmation),
  );
  expect(asked.map(({ textDocument }) => textDocument.uri)).toEqual([uri('notes.md')]);
});

it('names a file that it cannot rename in', async () => {
  const { ask, messages } = await start(undefined, { 'old.md': Buffer.from('Voilà read-page.', 'latin1') });
  await ask('rename', DIGEST, 3, 25, { newName: 'open-url' });
  expect(messages).toContainEqual(expect.stringMatching(/not UTF-8.*\/old\.md\. /));
});

it('answers nothing in other files', async () => {
  const { ask } = await start();
  for (const method of ['completion', 'hover', 'definition', 'prepareRename', 'documentSymbol'])
    expect(await ask(method, 'notes.md', 1, 8)).toBeNull();
});
