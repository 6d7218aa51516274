import { expect, onTestFinished, test } from 'vitest';
import { startEmbeddingStub } from '../support/embedding-stub';
import { startServer } from '../support/language-server';
import { estimateRoute, trustGranted } from '../../server/src/lsp/protocol';
import { BILL_PARSER, INVOICE_READER, NAP_PLANNER, NIGHT_COACH, SLEEP } from '../support/rivals';
import { folderOf, skillFile } from '../support/skills';

const [WARNING, INFO] = [2, 3];

const levels = (server, name) => () =>
  server
    .diagnostics(`${name}/SKILL.md`)
    .filter(({ code }) => code === 'description-overlap')
    .map(({ severity }) => severity);

test('typing in one skill warns its closed rival, and takes the warning back', async () => {
  const server = await startServer(
    folderOf({
      'reader/SKILL.md': skillFile('reader', INVOICE_READER),
      'parser/SKILL.md': skillFile('parser', 'Rhymes verse.'),
    }),
  );
  await server.type('parser/SKILL.md', skillFile('parser', BILL_PARSER));
  await expect.poll(levels(server, 'reader')).toEqual([WARNING]);
  await server.type('parser/SKILL.md', skillFile('parser', `${BILL_PARSER} Not for scans (use reader).`));
  await expect.poll(levels(server, 'reader')).toEqual([]);
});

test('vectors arrive in the background once the workspace is trusted, and add what words miss', async () => {
  const stub = await startEmbeddingStub(SLEEP);
  onTestFinished(() => stub.close());
  const folder = folderOf({
    'naps/SKILL.md': skillFile('naps', NAP_PLANNER),
    'nights/SKILL.md': skillFile('nights', NIGHT_COACH, 'version: x'),
  });
  const server = await startServer(folder, { settings: { embeddings: stub.settings } });
  await expect.poll(() => server.diagnostics('nights/SKILL.md')).not.toEqual([]);
  // The background fetch starts only after a pause, so this asks for the vectors at once.
  await server.request(estimateRoute, {
    query: 'A nap',
    history: '',
    strategy: 'listing',
    withEmbeddings: true,
  });
  expect([levels(server, 'nights')(), stub.texts]).toEqual([[], []]);
  await server.connection.sendNotification(trustGranted.method, { params: null });
  await expect.poll(levels(server, 'nights')).toEqual([INFO]);
});
