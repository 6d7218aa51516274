import type { ChatReply, ChatRequest } from '../models/chat';
import { ModelError } from '../models/errors';
import { failureKindOf } from '../models/failures';
import { DRIVERS } from './ids';
import { launchAgent, withHistory, type Launch } from './launch';

/** Without one, the agent would use its own, which is about coding with tools. */
const DEFAULT_SYSTEM = 'Answer the message. You have no tools.';

interface AgentModel extends Pick<Launch, 'agent' | 'model' | 'timeoutSeconds'> {
  /** For display. */
  readonly name: string;
}

/** One reply from the agent's model, with the agent's tools and skills turned off. */
export async function chatWithAgent(
  { name, ...model }: AgentModel,
  { system = DEFAULT_SYSTEM, messages, tools = [] }: ChatRequest,
  signal?: AbortSignal,
): Promise<ChatReply> {
  if (tools.length > 0) throw new ModelError('no-tools', name);
  const { launcher } = await DRIVERS[model.agent]();
  const conversation = withHistory(messages.slice(0, -1), messages.at(-1)?.text ?? '');
  // The agent would take a leading slash for one of its commands.
  const prompt = /^\s*\//.test(conversation) ? `My message:\n${conversation}` : conversation;
  const timeoutError = (detail: string): Error =>
    new ModelError('timeout', name, [`${model.timeoutSeconds} s`, detail].filter(Boolean).join('; '));
  const launch = { ...model, input: prompt, ...(await launcher.chat(system, prompt)), signal, timeoutError };
  const started = performance.now();
  let text = '';
  return launchAgent(launch, (event): ChatReply | undefined => {
    if (event.kind === 'text') text += event.text;
    if (event.kind !== 'finished' && event.kind !== 'failed') return undefined;
    if (event.kind === 'failed' && !event.isCut)
      throw new ModelError(failureKindOf(undefined, event.message), name, event.message);
    return {
      text,
      toolCalls: [],
      latencyMs: Math.round(performance.now() - started),
      usage: event.usage ?? { inputTokens: 0, outputTokens: 0 },
      ...(event.kind === 'failed' ? { isCut: true, finishReason: event.message } : { isCut: false }),
    };
  });
}
