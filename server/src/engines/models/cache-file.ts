import fs from 'node:fs/promises';
import { writeSafely } from '../../base/write';
import type { JsonObject } from '../../formats/node';
import { parseJsonObject } from '../../formats/values';

/** Undefined for a missing or damaged file. */
export async function readCacheFile(file: string): Promise<JsonObject | undefined> {
  return parseJsonObject(await fs.readFile(file, 'utf8').catch(() => ''));
}

export function writeCacheFile(file: string, content: string): void {
  try {
    writeSafely(file, content, { isCache: true });
  } catch {
    // A cache that cannot be written costs only time.
  }
}
