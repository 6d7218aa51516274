import type { Json, JsonObject } from '../../formats/node';
import { at, stringAt } from '../../formats/values';
import { accessOf, partsOf, requestOf, timeOf, type Activity, type LogReader } from '../events';

const TYPES = new Set(['summary', 'file-history-snapshot']);
const EDITING_TOOLS = new Set(['Edit', 'MultiEdit', 'Write']);
const ADDED_CONTEXT = /<(system-reminder|ide_opened_file|ide_selection)>[^]*?(?:<\/\1>|$)/g;
const HOSTS_OWN =
  /^(?:<(?:local-command-|bash-|task-notification|teammate-message|user-prompt-submit-hook)|\[Request interrupted by user|Base directory for this skill:)/;

export const claudeCode: LogReader = {
  host: 'claude-code',
  recognises: ({ type, sessionId, uuid, message }) =>
    typeof type === 'string' && (TYPES.has(type) || (sessionId ?? uuid ?? message) !== undefined),

  ignores: (record) =>
    record.type === 'user'
      ? partsOf(at(record, 'message', 'content')).some((part) => at(part, 'type') === 'tool_result')
      : record.type !== 'assistant' && !isQueued(record),

  eventsIn(record, context) {
    const parts = partsOf(at(record, 'message', 'content') ?? at(record, 'attachment', 'prompt'));
    const events = record.type === 'assistant' ? parts.flatMap(loadIn) : requestIn(record, parts);
    // A load belongs where its request was made, even if the agent has changed folder since.
    if (!context.folder || events[0]?.kind === 'request')
      context.folder = stringAt(record, 'cwd') || context.folder;
    const uuid = stringAt(record, 'uuid');
    return events.map((event, index) => ({
      ...event,
      id: uuid && `${uuid} ${index}`,
      time: timeOf(record.timestamp),
      conversation: stringAt(record, 'sessionId'),
    }));
  },
};

/** What is typed while the agent works is logged only as an attachment. */
function isQueued({ attachment }: JsonObject): boolean {
  return at(attachment, 'type') === 'queued_command' && at(attachment, 'commandMode') === 'prompt';
}

function isPersons(message: Json | undefined): boolean {
  return !at(message, 'isMeta') && (at(message, 'origin', 'kind') ?? 'human') === 'human';
}

/** A tag that is never closed, in the middle of a text, is one that the person wrote. */
function withoutAddedContext(text: string): string {
  return text.replace(ADDED_CONTEXT, (found, tag: string, offset: number) =>
    offset === 0 || found.endsWith(`</${tag}>`) ? '' : found,
  );
}

function requestIn(record: JsonObject, parts: Json[]): Activity[] {
  if (record.isSidechain || record.isCompactSummary || ![record, record.attachment].every(isPersons))
    return [];
  const text = parts
    .map((part) => withoutAddedContext(stringAt(part, 'text').trim()).trim())
    .filter((part) => part && !HOSTS_OWN.test(part))
    .join('\n');
  const command = text.startsWith('<command-') && /<command-name>\/?([^<]+)</.exec(text)?.[1];
  if (!command) return requestOf(text);
  return requestOf(`/${command} ${/<command-args>([^]*)<\/command-args>/.exec(text)?.[1] ?? ''}`, true);
}

function loadIn(part: Json): Activity[] {
  if (at(part, 'type') !== 'tool_use') return [];
  const [tool, file] = [stringAt(part, 'name'), stringAt(part, 'input', 'file_path')];
  if (tool === 'Read') return accessOf('read', file);
  if (EDITING_TOOLS.has(tool)) return accessOf('edit', file);
  const name = stringAt(part, 'input', 'skill').replace(/^\//, '');
  return tool === 'Skill' && name ? [{ kind: 'chosen', name }] : [];
}
