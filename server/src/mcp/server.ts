import { setImmediate } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../../package.json';
import type { Session } from '../api/serve/session';
import { callTool, stepwiseTools } from '../api/serve/tools';

const INSTRUCTIONS =
  'Skills for specialised tasks. Find one with search_skills, read it with load_skill, and then follow its instructions or call run_skill.';

// By default the SDK builds a validator for each session, for elicitation, which this server never uses.
const NO_VALIDATOR = {
  getValidator(): never {
    throw new Error('This server asks nothing of its client.');
  },
};

/** One client's connection. It uses the SDK's low-level server, as contracts are JSON Schema and not Zod. */
export class Connection {
  readonly server = new Server(
    { name: 'skilldesk', version },
    {
      capabilities: { tools: { listChanged: true } },
      instructions: INSTRUCTIONS,
      jsonSchemaValidator: NO_VALIDATOR,
    },
  );
  private readonly answering = new Set<Promise<unknown>>();
  private listed: string | undefined;

  constructor(private readonly session: Session) {
    this.server.setRequestHandler(ListToolsRequestSchema, async () => {
      const tools = await this.tracked(stepwiseTools(session));
      this.listed = JSON.stringify(tools);
      return {
        tools: tools.map(({ name, description, inputSchema, outputSchema, isReadOnly }) => ({
          ...{ name, description, inputSchema, outputSchema },
          annotations: { readOnlyHint: isReadOnly },
        })),
      };
    });
    this.server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
      const { text, isError, data } = await this.tracked(
        callTool(session, params.name, params.arguments, signal),
      );
      return { content: [{ type: 'text', text }], isError, structuredContent: data };
    });
  }

  /** Tells the client when the tools that it listed are out of date. */
  async announceChanges(): Promise<void> {
    if (!this.listed || this.listed === JSON.stringify(await stepwiseTools(this.session))) return;
    await this.server.sendToolListChanged();
  }

  async close(): Promise<void> {
    await this.session.close();
    // The answers to the calls that were cancelled go out first.
    await this.answered();
    await this.server.close();
  }

  async answered(): Promise<void> {
    await Promise.allSettled(this.answering);
    await setImmediate();
  }

  private tracked<Result>(work: Promise<Result>): Promise<Result> {
    this.answering.add(work);
    return work.finally(() => this.answering.delete(work));
  }
}

/** A running transport. */
export interface Endpoint {
  readonly url?: string;
  readonly connections: () => Connection[];
  close(): Promise<void>;
}
