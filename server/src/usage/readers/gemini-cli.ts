import type { Json } from '../../formats/node';
import { at, stringAt } from '../../formats/values';
import { partsOf, requestOf, timeOf, type Activity, type LogReader, type Origin } from '../events';

const TYPES = new Set<unknown>(['user', 'gemini', 'info', 'warning', 'error']);
const KEYS = ['projectHash', '$set', '$patch', '$rewindTo'];
const HOSTS_OWN =
  /^\s*(?:<(?:session_context|hook_context|state_snapshot|activated_skill)\b|System: Please continue\.$)/;
const ATTACHED_FILES = /--- Content from referenced files ---[^]*/;

export const geminiCli: LogReader = {
  host: 'gemini-cli',
  recognises: (record) =>
    KEYS.some((key) => key in record) || (TYPES.has(record.type) && 'id' in record && !('message' in record)),

  ignores: (record) => (record.type === 'gemini' ? !record.toolCalls : isToolResult(record)),

  // A message is written again whenever it changes. One that was rewound still happened.
  eventsIn(record, context) {
    context.folderHash = stringAt(record, 'projectHash') || context.folderHash;
    context.isSubagent ||= record.kind === 'subagent';
    return partsOf(at(record, '$set', 'messages') ?? record.messages ?? record).flatMap((message) => {
      const origin = { id: stringAt(message, 'id'), time: timeOf(at(message, 'timestamp')) };
      if (at(message, 'type') !== 'user') return loadsIn(message, origin);
      return context.isSubagent ? [] : requestIn(message).map((event) => ({ ...event, ...origin }));
    });
  },
};

function isToolResult(message: Json): boolean {
  return partsOf(at(message, 'content')).some((part) => at(part, 'functionResponse'));
}

function requestIn(message: Json): Activity[] {
  if (isToolResult(message)) return [];
  const texts = partsOf(at(message, 'displayContent') ?? at(message, 'content'))
    .map((part) => stringAt(part, 'text'))
    .filter((text) => !HOSTS_OWN.test(text));
  return requestOf(texts.join('\n').replace(ATTACHED_FILES, ''));
}

function loadsIn(message: Json, { id, time }: Origin): (Activity & Origin)[] {
  return partsOf(at(message, 'toolCalls')).flatMap((call) => {
    const name = stringAt(call, 'args', 'name');
    const isLoad = at(call, 'name') === 'activate_skill' && (at(call, 'status') ?? 'success') === 'success';
    return isLoad && name ? [{ kind: 'chosen' as const, name, id: `${id} ${name}`, time }] : [];
  });
}
