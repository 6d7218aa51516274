import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { version as release } from '../../../package.json';
import { writeSafely } from '../base/write';
import type { LogContext, LogEvent } from './events';
import { isCompressed } from './lines';

/** An entry is two lines of JSON: a header, then the `Progress`. */
const VERSION = 1;
/** A smaller log is read as quickly as its entry would be. */
const MIN_LOG_BYTES = 2 ** 16;
const SAMPLE_BYTES = 4096;
const KEEP_MS = 30 * 86_400_000;

/** What a log held up to `offset`, which is the end of a line. */
export interface Progress {
  offset: number;
  lines: number;
  unreadableLines: number;
  unknownRecords: number;
  readonly context: LogContext;
  readonly events: LogEvent[];
}

/** Undefined unless the log has only grown since. */
export function loadProgress(folder: string, log: string): Progress | undefined {
  try {
    const entry = entryOf(folder, log);
    const [header, body = ''] = fs.readFileSync(entry, 'utf8').split('\n');
    const progress = JSON.parse(body) as Progress;
    const { size, mtimeMs } = fs.statSync(log);
    // Written to without growing, as when a secret is blanked out.
    if (size <= progress.offset && mtimeMs > fs.statSync(entry).mtimeMs) return undefined;
    return header === headerOf(log, progress.offset, body) ? progress : undefined;
  } catch {
    return undefined;
  }
}

export function saveProgress(folder: string, log: string, progress: Progress): void {
  if (progress.offset < MIN_LOG_BYTES || isCompressed(log)) return;
  try {
    if (!fs.statSync(log).isFile()) return;
    // It holds what people typed.
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const body = JSON.stringify(progress);
    writeSafely(entryOf(folder, log), `${headerOf(log, progress.offset, body)}\n${body}`, { isCache: true });
  } catch {
    // The next look reads the log again.
  }
}

/** Keeps requests from long outliving the logs that they came from. */
export function removeOldProgress(folder: string, now: number): void {
  try {
    for (const entry of fs.readdirSync(folder).map((name) => path.join(folder, name)))
      if (fs.statSync(entry).mtimeMs < now - KEEP_MS) fs.rmSync(entry);
  } catch {
    // There is no cache yet, or another process is clearing it.
  }
}

function entryOf(folder: string, log: string): string {
  return path.join(folder, hash('sha256', log));
}

/**
 * Changes when the entry is damaged, or the log is replaced, cut, or rewritten at either end of what was read.
 * Another release may read or mask differently, so it starts afresh too.
 */
function headerOf(log: string, offset: number, body: string): string {
  const descriptor = fs.openSync(log, 'r');
  try {
    const samples = [0, offset - SAMPLE_BYTES].map((position) => {
      const sample = Buffer.alloc(SAMPLE_BYTES);
      fs.readSync(descriptor, sample, { position });
      return sample.toString('base64');
    });
    const digest = hash('sha256', [...samples, body].join('\n'));
    return JSON.stringify({ version: VERSION, release, inode: fs.fstatSync(descriptor).ino, digest });
  } finally {
    fs.closeSync(descriptor);
  }
}
