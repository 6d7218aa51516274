import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { disk } from '../../base/disk';
import { toCorePath } from '../../base/paths';
import { removeSafely, type WriteOptions } from '../../base/write';
import type { FileFormat } from './flags';

export const FILE_FORMATS: readonly FileFormat[] = ['json', 'junit', 'html'];

const LOOKS_LIKE: Readonly<Record<FileFormat, RegExp>> = {
  json: /"(cases|startedAt)"\s*:/,
  junit: /<testsuite/,
  html: /<html/i,
};

/** The user chose the folder, which may be anywhere, but a link at the file's name may come from the repository. */
export function reportOptions(file: string): WriteOptions {
  return { within: ['.', path.dirname(file)] };
}

/**
 * Removes the reports that this run will replace, so that none passes for this run's however it ends. Takes the raw
 * arguments, as a mistake among them ends the run too. A file that is no report, or is the run's baseline, stays.
 */
export function removeEarlierReports(args: string[]): void {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const options = {
    json: text,
    junit: text,
    html: text,
    against: text,
    help: { ...flag, short: 'h' },
    list: flag,
  };
  const { values } = parseArgs({ args, options, strict: false });
  if (values.help || values.list) return;
  const baseline = typeof values.against === 'string' && disk.realPath(toCorePath(values.against));
  for (const format of FILE_FORMATS) {
    const file = values[format];
    if (typeof file !== 'string' || disk.kindOf(toCorePath(file)) !== 'file') continue;
    if (disk.realPath(toCorePath(file)) === baseline) continue;
    try {
      if (LOOKS_LIKE[format].test(fs.readFileSync(file, 'utf8'))) removeSafely(file, reportOptions(file));
    } catch {
      // The run checks that it can write each report, and says why not.
    }
  }
}
