import { at, textAt } from '../../engines/agents/driver';
import type { Json, JsonObject } from '../../formats/node';
import { partsOf, readOf, requestOf, timeOf, type Happening, type LogReader } from '../events';

const TYPES = new Set(['summary', 'file-history-snapshot']);
const ADDED_CONTEXT = /<(system-reminder|ide_opened_file|ide_selection)>[^]*?(?:<\/\1>|$)/g;
const HOSTS_OWN =
  /^(?:<(?:local-command-|bash-|task-notification|teammate-message|user-prompt-submit-hook)|\[Request interrupted by user|Base directory for this skill:)/;

export const claudeCode: LogReader = {
  host: 'claude-code',
  recognises: ({ type, sessionId, uuid, message }) =>
    typeof type === 'string' && (TYPES.has(type) || (sessionId ?? uuid ?? message) !== undefined),

  eventsIn(record, context) {
    if (record.type !== 'user' && record.type !== 'assistant') return [];
    context.folder = textAt(record, 'cwd') || context.folder;
    const parts = partsOf(at(record, 'message', 'content'));
    const uuid = textAt(record, 'uuid');
    return (record.type === 'user' ? requestIn(record, parts) : parts.flatMap(loadIn)).map(
      (event, index) => ({
        ...event,
        id: uuid && `${uuid} ${index}`,
        time: timeOf(record.timestamp),
        conversation: textAt(record, 'sessionId'),
      }),
    );
  },
};

function requestIn(record: JsonObject, parts: Json[]): Happening[] {
  if (record.isMeta || record.isSidechain || record.isCompactSummary) return [];
  if (parts.some((part) => at(part, 'type') === 'tool_result')) return [];
  const text = parts
    .map((part) => textAt(part, 'text').replace(ADDED_CONTEXT, '').trim())
    .filter((part) => part && !HOSTS_OWN.test(part))
    .join('\n');
  const command = text.startsWith('<command-') && /<command-name>\/?([^<]+)</.exec(text)?.[1];
  if (!command) return requestOf(text);
  return requestOf(`/${command} ${/<command-args>([^]*)<\/command-args>/.exec(text)?.[1] ?? ''}`);
}

function loadIn(part: Json): Happening[] {
  if (at(part, 'type') !== 'tool_use') return [];
  if (at(part, 'name') === 'Read') return readOf(textAt(part, 'input', 'file_path'));
  const name = textAt(part, 'input', 'skill').replace(/^\//, '');
  return at(part, 'name') === 'Skill' && name ? [{ kind: 'chosen', name }] : [];
}
