import { shorten } from '../base/shorten';
import type { HostId } from '../hosts/ids';
import type { Json, JsonObject } from '../formats/node';
import { COMMANDS } from '../hosts/profiles/claude-code-names';
import { maskText } from '../runtime/traces/mask';

const MAX_QUERY_LENGTH = 10_000;
const HOST_COMMANDS = new Set(Object.values(COMMANDS).flat());

export interface Call {
  readonly version: string | null;
  /** Null for a success. */
  readonly errorCode: string | null;
  readonly latencyMs: number | null;
}

export type Activity =
  /** `command` is the name after a leading slash, which may be a skill's or one of the host's own. */
  | {
      readonly kind: 'request';
      readonly query: string;
      readonly command?: string;
      /** Unless `command` is a skill's name, it is only the first word, as in "/tmp is full". */
      readonly mayBeText?: boolean;
      readonly isSearch?: boolean;
    }
  /** `read` is the model opening a skill's file, which it may do in several pieces. */
  | { readonly kind: 'chosen' | 'typed' | 'read'; readonly name: string }
  /** The model changes a skill's file, so it did not open it to follow it. */
  | { readonly kind: 'edit'; readonly name: string }
  /** A call without a query, which may follow from the search before it. */
  | { readonly kind: 'run'; readonly name: string }
  | ({ readonly kind: 'result'; readonly name: string } & Call);

export interface Origin {
  /** The same in every copy of the record. */
  readonly id?: string;
  /** The same in a copy that was given a new time. */
  readonly place?: string;
  readonly time: string | null;
  readonly conversation?: string;
}

/** What a log says once, and that holds for the records after it. */
export interface LogContext {
  /** Where the agent was working. */
  folder?: string;
  /** SHA-256 of that folder's path, for a log that does not spell it out. */
  folderHash?: string;
  /** Its user is another agent, not a person. */
  isSubagent?: boolean;
  /** The conversation that this one was forked from, or its own id. */
  root?: string;
  /** How many messages the user has sent. */
  turns?: number;
}

export type LogEvent = Activity & Origin & Pick<LogContext, 'folder' | 'folderHash'> & { host: HostId };

export interface LogReader {
  readonly host: HostId;
  recognises(record: JsonObject): boolean;
  /** Judged by keys and ASCII values alone. Such records, mostly tool results, are the bulk of a log. */
  ignores?(record: JsonObject): boolean;
  /** May update the context. */
  eventsIn(record: JsonObject, context: LogContext): (Activity & Origin)[];
}

/** Secrets are masked here, so that nothing later can show or save one. `isCommand` when the log marks it so. */
export function requestOf(text: string, isCommand = false): Activity[] {
  const query = shorten(maskText(text.trim()), MAX_QUERY_LENGTH);
  const [, command = '', more] = /^\/([\p{L}\p{N}_:.-]+)(?:(\s)|$)/u.exec(query) ?? [];
  if (!command) return query ? [{ kind: 'request', query }] : [];
  return [
    { kind: 'request', query, command, mayBeText: !!more && !isCommand && !HOST_COMMANDS.has(command) },
  ];
}

/** Nothing unless the path is that of a skill's file. */
export function accessOf(kind: 'read' | 'edit', path: string): Activity[] {
  const name = /(?:^|[\\/])([^\\/*$]+)[\\/]+SKILL\.md$/.exec(path)?.[1];
  return name && !name.startsWith('.') ? [{ kind, name }] : [];
}

export function timeOf(value: Json | undefined): string | null {
  // Until the year 5138, a count of seconds is below 1e11.
  const written = typeof value === 'number' && value < 1e11 ? value * 1000 : value;
  return typeof written === 'string' || typeof written === 'number' ? new Date(written).toJSON() : null;
}

/** A message's content is a text or a list of parts. */
export function partsOf(content: Json | undefined): Json[] {
  const parts = Array.isArray(content) ? content : [content ?? null];
  return parts.map((part) => (typeof part === 'string' ? { type: 'text', text: part } : part));
}
