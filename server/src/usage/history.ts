import { groupBy } from '../base/group-by';
import type { HostId } from '../hosts/ids';
import type { Call, LogEvent } from './events';

/** A skill that is called by name later than this starts new work, and corrects nothing. */
const MAX_CORRECTION_MS = 3_600_000;

export interface Use {
  readonly name: string;
  readonly how: 'chosen' | 'typed';
  readonly time: string | null;
}

export interface LoggedRequest {
  readonly query: string;
  readonly host: HostId;
  readonly time: string | null;
  /** Skilldesk answered it, so the skill is our own pick and not an agent's. */
  readonly isSearch?: boolean;
  /** In the order in which the skills were loaded. */
  uses: Use[];
  /** The skill that the user called by name in the next turn, soon after. */
  typedNext?: string;
  /** It is about a skill, so it shares that skill's words without being meant for it. */
  editsSkill?: boolean;
}

export interface LoggedCall extends Call {
  readonly name: string;
  readonly time: string | null;
}

export interface History {
  readonly requests: LoggedRequest[];
  readonly uses: Use[];
  readonly calls: LoggedCall[];
}

/** The project's name for a skill that a log names, or undefined if it has no such skill. */
export type NameResolver = (logged: string) => string | undefined;

/** Ties each load to the request before it. A record that several logs repeat counts once. */
export function historyOf(logs: readonly (readonly LogEvent[])[], resolve: NameResolver): History {
  const history: History = { requests: [], uses: [], calls: [] };
  const seen = new Map<string, LoggedRequest | undefined>();
  const reads = new Set<Use>();
  const forEditing = new Set<Use>();
  for (const events of conversationsIn(logs)) {
    let [previous, current]: (LoggedRequest | undefined)[] = [];
    let loads: Use[] = [];
    let searched: string | undefined;
    const use = (name: string, how: Use['how'], time: string | null): Use => {
      const added = { name, how, time };
      history.uses.push(added);
      loads.push(added);
      const isLate = Date.parse(time ?? '') - Date.parse(previous?.time ?? '') > MAX_CORRECTION_MS;
      if (how === 'typed' && previous && !isLate) previous.typedNext ??= name;
      return added;
    };

    for (const event of events) {
      const { host, time } = event;
      const ids = [event.id, event.place].flatMap((id) => id || []);
      const known = ids.find((id) => seen.has(id));
      if (known) {
        const repeated = seen.get(known);
        if (repeated && repeated !== current) [previous, current, loads] = [current, repeated, repeated.uses];
        continue;
      }
      if (event.kind === 'request') {
        const typed = event.command && resolve(event.command);
        [previous, loads, searched] = [current, [], undefined];
        // Such as /clear.
        const isOtherCommand = event.command && !typed && !event.mayBeText;
        current = isOtherCommand
          ? undefined
          : { query: event.query, host, time, isSearch: event.isSearch, uses: loads };
        if (current) history.requests.push(current);
        if (typed) use(typed, 'typed', time);
      } else {
        const name = resolve(event.name) ?? event.name;
        const earlier = loads.find((load) => load.name === name);
        if (event.kind === 'result') history.calls.push({ ...event, name });
        else if (event.kind === 'edit') {
          if (current) current.editsSkill = true;
          if (earlier && reads.has(earlier)) forEditing.add(earlier);
        } else if (event.kind === 'run') {
          if (searched !== name) history.uses.push({ name, how: 'chosen', time });
          searched = undefined;
        } else if (!earlier || (event.kind === 'chosen' && earlier.how === 'chosen')) {
          const added = use(name, event.kind === 'typed' ? 'typed' : 'chosen', time);
          if (event.kind === 'read') reads.add(added);
          if (event.conversation) searched = name;
        }
      }
      for (const id of ids) seen.set(id, event.kind === 'request' ? current : undefined);
    }
  }
  const isReal = (use: Use): boolean => !forEditing.has(use);
  for (const request of history.requests) request.uses = request.uses.filter(isReal);
  return { ...history, requests: history.requests.sort(byTime), uses: history.uses.filter(isReal) };
}

/** A subagent has a log of its own, which is merged into its conversation by time. */
function conversationsIn(logs: readonly (readonly LogEvent[])[]): LogEvent[][] {
  const parts = logs.flatMap((log, index) => [...groupBy(log, ({ conversation }) => conversation || index)]);
  return [...groupBy(parts, ([key]) => key).values()].map((same) => {
    const events = same.flatMap(([, part]) => part);
    return same.length > 1 ? events.sort(byTime) : events;
  });
}

function byTime(a: { time: string | null }, b: { time: string | null }): number {
  const [first, second] = [a.time ?? '', b.time ?? ''];
  return Number(first > second) - Number(first < second);
}
