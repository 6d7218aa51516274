import { at, textAt } from '../../engines/agents/driver';
import { isJsonObject, type Json } from '../../formats/node';
import { partsOf, readOf, requestOf, timeOf, type Happening, type LogReader } from '../events';

/** For logs that do not say where each part of a message came from. */
const HOSTS_OWN =
  /^(?:<\/?(?:environment_context|user_instructions|user_shell_command|turn_aborted|subagent_notification|image)\b|# AGENTS\.md instructions)/;
const EDITOR_CONTEXT = /^# Context from my IDE setup:[^]*?## My request for Codex:/;
const READS = /(?:^|[\s"'(/])(?:cat|sed|head|tail|nl|less|more|bat|awk|type|Get-Content)\s/;
const WRITES = /\bsed\s+(?:-\w+\s+)*(?:-i|--in-place)|(?<!\d)>/;

export const codex: LogReader = {
  host: 'codex',
  recognises: ({ type, payload }) => typeof type === 'string' && isJsonObject(payload),

  eventsIn({ type, payload = null, timestamp }, context) {
    if (type === 'session_meta') context.isSubagent ||= at(payload, 'source', 'subagent') !== undefined;
    if (type === 'session_meta' || type === 'turn_context')
      context.folder = textAt(payload, 'cwd') || context.folder;
    // Records of the type `event_msg` repeat these.
    if (type !== 'response_item') return [];
    const isUsers = at(payload, 'role') === 'user' && !context.isSubagent;
    return (isUsers ? messageIn(payload) : readsIn(payload)).map((event, index) => {
      const time = timeOf(timestamp);
      const id = textAt(payload, 'id') || (time && `${time} ${JSON.stringify(event)}`);
      return { ...event, id: id ? `${id} ${index}` : undefined, time };
    });
  },
};

function messageIn(payload: Json): Happening[] {
  const kinds = at(payload, 'internal_chat_message_metadata_passthrough', 'content_item_kinds');
  const typed: Happening[] = [];
  const words: string[] = [];
  for (const [index, part] of partsOf(at(payload, 'content')).entries()) {
    const text = textAt(part, 'text').trim();
    const name = /^<skill>\s*<name>([^<]+)</.exec(text)?.[1];
    const kind = textAt(kinds, String(index));
    const isHosts = HOSTS_OWN.test(text) || (kind.includes('.') && !kind.startsWith('user.'));
    if (name) typed.push({ kind: 'typed', name });
    else if (!isHosts) words.push(text.replace(EDITOR_CONTEXT, ''));
  }
  return [...requestOf(words.join('\n')), ...typed];
}

/** Codex has no tool for skills: its model reads the file with a shell command. */
function readsIn(payload: Json): Happening[] {
  const input = at(payload, 'action') ?? argumentsOf(textAt(payload, 'arguments'));
  const command = partsOf(at(input, 'cmd') ?? at(input, 'command'))
    .map((part) => textAt(part, 'text'))
    .join(' ');
  let folder = textAt(input, 'workdir');
  // What follows `<<` is text to be written.
  return (command.split('<<')[0] ?? '').split(/&&|[;|\n]/).flatMap((step) => {
    const words = step.split(/[\s"'()]+/).filter(Boolean);
    if (words.at(-2) === 'cd') folder = words.at(-1) ?? folder;
    return READS.test(step) && !WRITES.test(step)
      ? words.flatMap((word) => readOf(`${folder}/${word.replace(/^\.\//, '')}`))
      : [];
  });
}

function argumentsOf(text: string): Json {
  if (!text.includes('SKILL.md')) return null;
  try {
    return JSON.parse(text) as Json;
  } catch {
    // Codex refused the call as well.
    return null;
  }
}
