import fs from 'node:fs';
import * as l10n from '@vscode/l10n';
import { decode, refused } from './disk';
import { messageOf, UserError } from './faults';
import { byName } from './order';
import { MAX_FILE_BYTES, type SourceFile } from './source';

const MAX_ENTRIES = 10_000;
const MAX_BYTES = 200 * 2 ** 20;
const UNIX = 3;

export interface ZipEntry {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly isExecutable: boolean;
}

/** The same entries give the same bytes, whatever the time, the time zone and the user. */
export async function zipOf(entries: readonly ZipEntry[]): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  // A zip holds local time, so this is the same date everywhere.
  const mtime = new Date(1980, 0, 1, 12);
  const files = entries.toSorted(byName).map(({ name, bytes, isExecutable }) => {
    const attrs = (isExecutable ? 0o100755 : 0o100644) * 2 ** 16;
    return [name, [bytes, { mtime, os: UNIX, attrs }]] as [string, [Uint8Array, object]];
  });
  return zipSync(Object.fromEntries(files));
}

/** Each file under its name in the zip. Nothing is written to disk. */
export async function readZip(path: string): Promise<SourceFile[]> {
  const { unzipSync } = await import('fflate');
  const unread: SourceFile[] = [];
  const names = new Set<string>();
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (names.has(name)) throw new Error(l10n.t('It holds {0} twice.', name));
    names.add(name);
    const isTooLarge = originalSize > MAX_FILE_BYTES;
    if (isTooLarge) unread.push(refused(name, 'too-large'));
    else total += originalSize;
    if (names.size > MAX_ENTRIES || total > MAX_BYTES) throw tooLarge();
    return !isTooLarge && !(name.endsWith('/') && originalSize === 0);
  };
  try {
    if (fs.statSync(path).size > MAX_BYTES) throw tooLarge();
    const files = Object.entries(unzipSync(fs.readFileSync(path), { filter }));
    return [...files.map(([name, bytes]) => decode(name, Buffer.from(bytes))), ...unread];
  } catch (error) {
    throw new UserError(l10n.t('"{0}" cannot be read as a zip: {1}', path, messageOf(error)));
  }
}

function tooLarge(): Error {
  return new Error(l10n.t('It holds more than {0} files or {1} MiB.', MAX_ENTRIES, MAX_BYTES / 2 ** 20));
}
