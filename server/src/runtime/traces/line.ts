import type { Json } from '../../formats/node';

/** One line of a trace file. Every key is written; a reader needs only `skill_name` or `query`. */
export interface TraceLine {
  /** When it began, in ISO 8601. */
  readonly time: string;
  readonly trace_id: string;
  /** Null for a call. */
  readonly query: string | null;
  /** The skill that was called or routed to, or a search's best match. Null when none fitted. */
  readonly skill_name: string | null;
  readonly version: string | null;
  /** Null for a search or a route. */
  readonly input_args: Json;
  /** 0 for a call that succeeded, the error's code for a failure, and otherwise null. */
  readonly exec_code: 0 | string | null;
  /** In milliseconds. */
  readonly exec_latency: number;
  readonly worker_error: string | null;
  /** The session, and the version of each skill that it has used. */
  readonly session_snapshot: { readonly id: string; readonly versions: Record<string, string | null> };
}

/** What the caller knows of a line. */
export type TraceFields = Omit<TraceLine, 'time' | 'trace_id' | 'exec_latency'>;
