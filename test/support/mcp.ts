import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { CLI, cleanEnvironment } from './cli';

export async function connected(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  async function call(name: string, input = {}) {
    const { content, ...rest } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, ...rest };
  }
  return { client, transport, call };
}

/** `skilldesk serve` on a free port of loopback. */
export async function httpServer(cwd: string, flags: string[] = [], env = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', '--http', '0', ...flags], {
    cwd,
    env: cleanEnvironment(env),
  });
  const exited = once(child, 'exit');
  let log = '';
  const url = await new Promise<URL>((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      const [address] = /http:\S+(?=\n)/.exec((log += chunk)) ?? [];
      if (address) resolve(new URL(address));
    });
    void exited.then(() => reject(new Error(log)));
  });
  return {
    url,
    pid: child.pid,
    connect: (headers = {}) =>
      connected(new StreamableHTTPClientTransport(url, { requestInit: { headers } })),
    async stop() {
      child.kill();
      return (await exited)[0];
    },
  };
}
