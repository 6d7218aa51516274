import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { dirname } from 'node:path';
import * as l10n from '@vscode/l10n';
import { isSpanContextValid, SpanStatusCode, trace } from '@opentelemetry/api';
import { describeWriteFault, WriteError } from '../../base/write';
import { stringifyExact } from '../../formats/exact';
import type { TraceFields, TraceLine } from './line';

/** Emits a span for each operation, and appends a line to the file if there is one. */
export class Tracer {
  private isFailing = false;

  /** Throws when the file cannot be written. */
  constructor(
    private readonly file: string | undefined,
    private readonly onWarning: (message: string) => void,
  ) {
    if (!file) return;
    try {
      fs.mkdirSync(dirname(file), { recursive: true });
      // Windows opens a folder for appending without complaint.
      if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory())
        throw new Error(l10n.t('It is not a regular file. Choose another path.'));
      append(file, '');
    } catch (error) {
      throw new WriteError(file, describeWriteFault(error));
    }
  }

  /** Call the result when the operation has ended. */
  start(operation: 'search' | 'route' | 'run'): (fields: TraceFields) => void {
    const [time, started] = [new Date().toISOString(), performance.now()];
    const span = trace.getTracer('skilldesk').startSpan(`skilldesk.${operation}`);
    return (fields) => {
      const { skill_name, version, exec_code, worker_error, session_snapshot } = fields;
      span.setAttributes({
        'skilldesk.skill_name': skill_name ?? undefined,
        'skilldesk.version': version ?? undefined,
        'skilldesk.exec_code': exec_code?.toString(),
        'session.id': session_snapshot.id,
      });
      if (worker_error !== null) span.setStatus({ code: SpanStatusCode.ERROR, message: worker_error });
      span.end();
      const context = span.spanContext();
      const trace_id = isSpanContextValid(context) ? context.traceId : randomBytes(16).toString('hex');
      this.write({ time, trace_id, ...fields, exec_latency: Math.round(performance.now() - started) });
    };
  }

  /** A full disk is reported once, and fails no call. */
  private write(line: TraceLine): void {
    if (!this.file) return;
    try {
      append(this.file, `${stringifyExact(line)}\n`);
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) this.onWarning(new WriteError(this.file, describeWriteFault(error)).message);
      this.isFailing = true;
    }
  }
}

/** Unbuffered and opened each time, so that a kill loses no line, and the file can be shared and rotated. */
function append(file: string, text: string): void {
  fs.appendFileSync(file, text, { mode: 0o600 });
}
