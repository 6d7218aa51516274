import { isJsonObject, type Json } from '../../formats/node';
import { at, parseJsonObject, stringAt } from '../../formats/values';
import { accessOf, partsOf, requestOf, timeOf, type Activity, type LogReader } from '../events';

/** For logs that do not say where each part of a message came from. */
const HOSTS_OWN = new RegExp(
  `^(?:${[
    String.raw`</?(?:environment_context|user_instructions|user_shell_command|turn_aborted|subagent_notification|image)\b`,
    String.raw`<(?:codex_internal_context|goal_context|hook_prompt|recommended_plugins)\b`,
    String.raw`# AGENTS\.md instructions`,
    'Warning: (?:apply_patch was requested|The maximum number of unified exec|Your account was flagged)',
    'Another language model started to solve this problem',
  ].join('|')})`,
);
const EDITOR_CONTEXT =
  /^(?:# Context from my IDE setup:|# Files mentioned by the user:|<in-app-browser-context)[^]*?## My request(?: for Codex)?:/;
/** Records of the type `event_msg` repeat the items. */
const TYPES = new Set<unknown>(['session_meta', 'turn_context', 'response_item']);
const SCRIPTED_COMMAND = /\bcmd["']?\s*:\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1/g;
const PATCHED_FILE = /\*\*\* Update File: (.{0,1000}?SKILL\.md)/g;
const READS = /(?:^|[\s"'(/])(?:cat|sed|head|tail|nl|less|more|bat|awk|type|Get-Content)\s/;
const WRITES = /\bsed\s+(?:-\w+\s+)*(?:-i|--in-place)|(?<!\d)>/;

export const codex: LogReader = {
  host: 'codex',
  recognises: ({ type, payload }) => typeof type === 'string' && isJsonObject(payload),

  ignores: ({ type, payload }) => !TYPES.has(type) || stringAt(payload, 'type').endsWith('_output'),

  eventsIn({ type, payload = null, timestamp }, context) {
    if (type === 'session_meta') {
      context.isSubagent ||= at(payload, 'source', 'subagent') !== undefined;
      context.root = stringAt(payload, 'forked_from_id') || stringAt(payload, 'id');
    }
    if (type !== 'response_item') {
      context.folder = stringAt(payload, 'cwd') || context.folder;
      return [];
    }
    const isUsers = at(payload, 'role') === 'user';
    if (isUsers) context.turns = (context.turns ?? 0) + 1;
    const events = isUsers && !context.isSubagent ? messageIn(payload) : accessesIn(payload);
    return events.map((event, index) => {
      const [time, own, content] = [timeOf(timestamp), stringAt(payload, 'id'), JSON.stringify(event)];
      const id = own || (time && `${time} ${content}`);
      // A fork copies the items with new times, and older versions give them no id.
      const place = !own && context.root ? `${context.root} ${context.turns ?? 0} ${content}` : undefined;
      return { ...event, id: id ? `${id} ${index}` : undefined, place, time };
    });
  },
};

function messageIn(payload: Json): Activity[] {
  const kinds = at(payload, 'internal_chat_message_metadata_passthrough', 'content_item_kinds');
  const typed: Activity[] = [];
  const words: string[] = [];
  for (const [index, part] of partsOf(at(payload, 'content')).entries()) {
    const text = stringAt(part, 'text').trim();
    const name = /^<skill>\s*<name>([^<]+)</.exec(text)?.[1];
    const kind = stringAt(kinds, String(index));
    const isHosts = HOSTS_OWN.test(text) || (kind.includes('.') && !kind.startsWith('user.'));
    if (name) typed.push({ kind: 'typed', name });
    else if (!isHosts) words.push(text.replace(EDITOR_CONTEXT, ''));
  }
  return [...requestOf(words.join('\n')), ...typed];
}

/** Codex has no tool for skills: its model reads the file with a shell command. */
function accessesIn(payload: Json): Activity[] {
  const written = stringAt(payload, 'arguments');
  const input =
    at(payload, 'action') ?? (written.includes('SKILL.md') ? parseJsonObject(written) : undefined);
  const command = partsOf(at(input, 'cmd') ?? at(input, 'command'))
    .map((part) => stringAt(part, 'text'))
    .join(' ');
  const freeform = stringAt(payload, 'input');
  const scripted = at(payload, 'name') === 'exec' ? commandsIn(freeform) : [];
  return [
    ...[command, ...scripted].flatMap((each) => readsIn(each, stringAt(input, 'workdir'))),
    ...[...`${command}\n${freeform}`.matchAll(PATCHED_FILE)].flatMap(([, file = '']) =>
      accessOf('edit', file),
    ),
  ];
}

/** In code mode the model writes JavaScript, which passes each command to a tool. */
function commandsIn(script: string): string[] {
  if (!script.includes('SKILL.md')) return [];
  return [...script.matchAll(SCRIPTED_COMMAND)].map(([, , literal = '']) =>
    literal.replace(/\\(.)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped)),
  );
}

function readsIn(command: string, workdir: string): Activity[] {
  let folder = workdir;
  // What follows `<<` is text to be written.
  return (command.split('<<')[0] ?? '').split(/&&|[;|\n]/).flatMap((step) => {
    const words = step.split(/[\s"'()]+/).filter(Boolean);
    if (words.at(-2) === 'cd') folder = words.at(-1) ?? folder;
    return READS.test(step) && !WRITES.test(step)
      ? words.flatMap((word) => accessOf('read', `${folder}/${word.replace(/^\.\//, '')}`))
      : [];
  });
}
