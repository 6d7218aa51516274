import { HOST_IDS } from '../api/choices';
import { plainResultOf } from '../api/serve/content';
import type { Session } from '../api/serve/session';
import { callTool, skillTools, stepwiseTools } from '../api/serve/tools';
import type { HostId } from '../api/types';
import { UserError } from '../base/faults';
import { jsonLine } from '../cli/route/json';
import type { AnthropicTool, OpenAiTool, Route, RunResult, Skills, ToolOptions } from './types';

export type InSession = <Result>(use: (session: Session) => Promise<Result>) => Promise<Result>;

/** The methods that a project and a session share. Results are copies, so a caller's edits reach no skill. */
export function skillsIn(inSession: InSession, defaultHost?: HostId): Omit<Skills, 'close'> {
  const copied: InSession = async (use) => structuredClone(await inSession(use));
  const tools = (format: string, options?: ToolOptions): Promise<(OpenAiTool | AnthropicTool)[]> =>
    copied((session) => toolsOf(session, format, options));
  return {
    list: () => copied((session) => session.list()),
    search: (query, { limit } = {}) => inSession((session) => session.search(query, limit)),
    load: (name) => copied((session) => session.load(name)),
    readFile: (name, path) => inSession((session) => session.readFile(name, path)),
    run: async (name, input, { signal } = {}) =>
      plainResultOf(await inSession((session) => session.run(String(name), input, signal))) as RunResult,
    tools: tools as Skills['tools'],
    async callTool(name, input, { signal } = {}) {
      const { text, isError } = await inSession((session) => callTool(session, name, input, signal));
      return { text, isError };
    },
    async route(query, { history, host, strategy } = {}) {
      const request = { query, history, strategy, host: hostNamed(host) ?? defaultHost };
      const routed = await inSession((session) => session.route(request));
      const removed = routed.removed.map(({ name, reason }) => ({ name, reason }));
      return { ...(JSON.parse(jsonLine(query, routed, false)) as Route), removed };
    },
  };
}

export function hostNamed(name: string | undefined): HostId | undefined {
  const host = HOST_IDS.find((id) => id === name);
  if (host || name === undefined) return host;
  throw new UserError(`There is no host "${name}". Use one of: ${HOST_IDS.join(', ')}.`);
}

async function toolsOf(
  session: Session,
  format: string,
  { skills, stepwise }: ToolOptions = {},
): Promise<(OpenAiTool | AnthropicTool)[]> {
  if (format !== 'openai' && format !== 'anthropic')
    throw new UserError(`There is no tool format "${format}". Use "openai" or "anthropic".`);
  const tools = await (stepwise
    ? stepwiseTools(session)
    : skillTools(session, ({ name }) => skills?.includes(name) ?? true));
  return tools.map(({ name, description, inputSchema }) =>
    format === 'openai'
      ? { type: 'function', function: { name, description, parameters: inputSchema } }
      : { name, description, input_schema: inputSchema },
  );
}
