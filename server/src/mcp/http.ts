import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Service } from '../api/serve/service';
import { messageOf, UserError } from '../base/faults';
import { corsHeadersOf, isLoopback, refusalOf, type Access, type Refusal } from './access';
import { exactBody, TOO_LONG } from './messages';
import { Connection, type Endpoint } from './server';

const PATHS = ['/mcp', '/'];
const IDLE_MS = 30 * 60_000;
/** Longer than clients and load balancers keep an idle connection, or a request could meet one as it is closed. */
const KEEP_ALIVE_MS = 75_000;
const MAX_SESSIONS = 2000;

interface HttpOptions extends Access {
  readonly port: number;
  readonly address: string;
}

interface Client {
  readonly connection: Connection;
  readonly transport: StreamableHTTPServerTransport;
  readonly idle: NodeJS.Timeout;
  openRequests: number;
}

/** Streamable HTTP, with one session for each client. */
export async function serveHttp(service: Service, options: HttpOptions): Promise<Endpoint> {
  const { port, address, token } = options;
  if (!token && !isLoopback(address))
    throw new UserError(
      `Anyone who reaches ${address} could run the skills. Set SKILLDESK_SERVE_TOKEN to bind there.`,
    );
  const clients = new Map<string, Client>();

  async function connect(): Promise<Client> {
    const session = await service.session();
    const connection = new Connection(session);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => session.id });
    // Many clients leave without ending their session.
    const idle = setInterval(() => client.openRequests === 0 && void connection.close(), IDLE_MS).unref();
    const client: Client = { connection, transport, idle, openRequests: 0 };
    clients.set(session.id, client);
    connection.server.onclose = () => {
      clearInterval(idle);
      clients.delete(session.id);
      void session.close();
    };
    await connection.server.connect(transport);
    return client;
  }

  async function answer(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<Refusal | undefined> {
    const cors = corsHeadersOf(request.headers, options);
    for (const [name, value] of Object.entries(cors ?? {})) response.setHeader(name, value);
    // A browser asks first, and sends no token when it does.
    if (cors && request.method === 'OPTIONS') return void response.writeHead(204).end();
    const refusal = refusalOf(request.headers, options);
    if (refusal) return refusal;
    if (!PATHS.includes(request.url?.replace(/(?<=.)\/?(\?.*)?$/, '') ?? ''))
      return { status: 404, message: 'The server is at /mcp.' };
    const body = request.method === 'POST' ? await exactBody(request) : null;
    if (body === undefined) return { status: 413, message: TOO_LONG };
    const id = request.headers['mcp-session-id'];
    if (!id && clients.size >= MAX_SESSIONS)
      return {
        status: 503,
        message: `${MAX_SESSIONS} sessions are open. End some, or start another process.`,
      };
    const client = id ? clients.get(String(id)) : await connect();
    if (!client) return { status: 404, message: 'This session has ended. Start a new one.' };
    client.openRequests++;
    response.once('close', () => {
      client.openRequests--;
      client.idle.refresh();
    });
    await client.transport.handleRequest(request, response, body);
    if (!client.transport.sessionId) await client.connection.close();
    return undefined;
  }

  const server = http.createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    void answer(request, response)
      .catch((error: unknown) => ({ status: 500, message: messageOf(error) }))
      .then((refusal) => refusal && refuse(response, refusal));
  });
  await once(server.listen(port, address), 'listening').catch((error: unknown) => {
    throw new UserError(`The server could not listen (${messageOf(error)}). Choose another port or address.`);
  });
  const connections = (): Connection[] => Array.from(clients.values(), ({ connection }) => connection);
  return {
    url: `http://${address.includes(':') ? `[${address}]` : address}:${(server.address() as AddressInfo).port}/mcp`,
    connections,
    async close() {
      server.close();
      await Promise.all(connections().map((connection) => connection.close()));
      server.closeAllConnections();
    },
  };
}

function refuse(response: http.ServerResponse, { status, message }: Refusal): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}
