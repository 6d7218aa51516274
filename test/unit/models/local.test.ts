import { expect, onTestFinished, test } from 'vitest';
import { runningServers } from '../../../server/src/engines/models/local';
import { startModelStub } from '../../support/model-stub';

test.each(['0.0.0.0:', 'http://localhost:', ':'])('Ollama is found at the port of "%sPORT"', async (host) => {
  const [running, stopped] = [await startModelStub(() => ''), await startModelStub(() => '')];
  onTestFinished(running.close);
  stopped.close();
  const env = { OLLAMA_HOST: host + new URL(running.url).port, LLAMA_ARG_PORT: new URL(stopped.url).port };
  expect(await runningServers(env)).toEqual([
    { provider: 'ollama', label: 'Ollama', baseUrl: running.url, models: ['stub'] },
  ]);
});
