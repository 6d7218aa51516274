import { hash } from 'node:crypto';
import { isJsonObject, type Json } from '../../formats/node';
import { stringAt } from '../../formats/values';
import { requestOf, timeOf, type Activity, type LogReader } from '../events';

export const trace: LogReader = {
  host: 'custom',
  recognises: (record) => typeof record.skill_name === 'string' || typeof record.query === 'string',

  eventsIn(record) {
    const name = stringAt(record, 'skill_name');
    const code = labelOf(record.exec_code);
    const isSearch = isJsonObject(record.session_snapshot) && !(name && code !== null);
    // The agent is the team's own, so a leading slash means nothing here.
    const events: Activity[] = requestOf(stringAt(record, 'query')).map((event) => ({
      ...event,
      command: undefined,
      isSearch,
    }));
    if (name) events.push({ kind: events.length > 0 ? 'chosen' : 'run', name });
    if (name && code !== null) {
      events.push({
        kind: 'result',
        name,
        version: labelOf(record.version),
        errorCode: code === '0' ? null : code,
        latencyMs: numberOf(record.exec_latency),
      });
    }
    // Several operations can share a `trace_id`, so only the whole line tells a copy.
    const id = record.trace_id ? hash('sha1', JSON.stringify(record), 'base64') : undefined;
    const [time, conversation] = [timeOf(record.time), stringAt(record, 'session_snapshot', 'id')];
    return events.map((event) => ({ ...event, id: id && `${id} ${event.kind}`, time, conversation }));
  },
};

/** Some loggers write every value as text. */
function numberOf(value: Json | undefined): number | null {
  const number = Number(labelOf(value)?.trim() || NaN);
  return Number.isFinite(number) ? number : null;
}

function labelOf(value: Json | undefined): string | null {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : null;
}
