import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Service } from '../api/serve/service';
import { exactLines } from './messages';
import { Connection, type Endpoint } from './server';

/** A client may close its end and still wait for the answers. */
const GRACE_MS = 3000;

/** `onEnd` is called when the client has gone. */
export async function serveStdio(service: Service, onEnd: () => void): Promise<Endpoint> {
  const connection = new Connection(await service.session({ followsEdits: true }));
  connection.server.onclose = onEnd;
  const input = process.stdin.pipe(exactLines());
  process.stdin.once('error', onEnd);
  input.once('error', ({ message }) => process.stderr.write(`${message} The server stops.\n`, onEnd));
  input.once('end', () => {
    setTimeout(onEnd, GRACE_MS).unref();
    void connection.answered().then(onEnd);
  });
  await connection.server.connect(new StdioServerTransport(input));
  return {
    connections: () => [connection],
    close() {
      process.stdin.unpipe(input);
      return connection.close();
    },
  };
}
