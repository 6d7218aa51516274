import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { skilldesk } from '../support/cli';
import { startEmbeddingStub } from '../support/embedding-stub';
import { NAP_PLANNER, NIGHT_COACH, SLEEP } from '../support/rivals';
import { folderOf, skillFile } from '../support/skills';

let stub, run;

beforeEach(async () => {
  stub = await startEmbeddingStub(SLEEP);
  onTestFinished(() => stub.close());
  const folder = folderOf({
    'naps/SKILL.md': skillFile('naps', NAP_PLANNER),
    'nights/SKILL.md': skillFile('nights', NIGHT_COACH),
  });
  run = (args, env) =>
    skilldesk(folder, [...args, '--format', 'json'], { SKILLDESK_CACHE_DIR: folderOf({}), ...env });
});

test("check takes the model from flags, and never sends it the chat model's key", async () => {
  const { stdout } = await run(['check', ...stub.flags], { SKILLDESK_API_KEY: 'for-chat' });
  expect(JSON.parse(stdout).diagnostics.filter(({ rule }) => rule === 'description-overlap')).toHaveLength(2);
  expect(stub.authorization).toBeUndefined();
});

test('route takes the model and its key from variables', async () => {
  const env = {
    SKILLDESK_EMBEDDING_URL: stub.settings.baseUrl,
    SKILLDESK_EMBEDDING_MODEL: 'stub',
    SKILLDESK_EMBEDDING_API_KEY: 'for-vectors',
  };
  const { stdout } = await run(['route', 'my infant is awake'], env);
  expect(JSON.parse(stdout)).toMatchObject({ engine: 'embeddings', skill: expect.any(String) });
  expect(stub.authorization).toBe('Bearer for-vectors');
});

test('a failing endpoint means that nothing could be measured', async () => {
  stub.status = 401;
  expect(await run(['check', ...stub.flags])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('SKILLDESK_EMBEDDING_API_KEY'),
  });
});
