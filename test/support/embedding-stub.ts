import http from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './loopback';

/**
 * An OpenAI-compatible embedding endpoint on a loopback port. Texts that match one of `topics` get the
 * same direction, and every other text one of its own. `status` and `dimensions` may be changed at any time.
 */
export async function startEmbeddingStub(...topics: RegExp[]) {
  const others = new Map<string, number>();
  const vectorOf = (text: string) => {
    if (!others.has(text)) others.set(text, topics.length + others.size);
    const topic = topics.findIndex((pattern) => pattern.test(text));
    // As in many real models, most of each vector is common to all.
    return Array.from({ length: stub.dimensions }, (_, at) =>
      at === (topic < 0 ? others.get(text) : topic) ? 1.3 : 0.3,
    );
  };
  const server = http.createServer(async (incoming, response) => {
    const { input } = (await json(incoming)) as { input: string[] };
    const { authorization } = incoming.headers;
    stub.texts.push(...input);
    stub.authorization = authorization;
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text) }));
    response.writeHead(stub.status, { 'content-type': 'application/json', 'retry-after': '0' });
    response.end(
      JSON.stringify(stub.status === 200 ? { data } : { error: { message: `Refused ${authorization}` } }),
    );
  });
  const url = `http://127.0.0.1:${await listen(server)}/v1`;
  const stub = {
    status: 200,
    dimensions: 96,
    texts: [] as string[],
    authorization: undefined as string | undefined,
    flags: ['--embedding-url', url, '--embedding-model', 'stub'],
    /** The value of `skilldesk.embeddings`. */
    settings: { baseUrl: url, model: 'stub' },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return stub;
}
