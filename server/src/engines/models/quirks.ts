// What an endpoint's refusals have shown, kept on disk so that each is met once.
import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder } from '../../base/cache';
import { readCacheFile, writeCacheFile } from './cache-file';
import type { Endpoint } from './endpoint';

const QUIRKS = [
  'no-tools',
  'no-forced-call',
  'no-thinking',
  'no-large-enums',
  'no-output-limit',
  'no-reply-schema',
  'max-completion-tokens',
  'responses-api',
] as const;
export type Quirk = (typeof QUIRKS)[number];

const FORMAT_VERSION = 1;
/** A server may be upgraded, or started with another model under the same name. */
const LIFETIME_MS = 24 * 3600 * 1000;

export async function knownQuirks(endpoint: Endpoint): Promise<Quirk[]> {
  const { version, time, quirks } = (await readCacheFile(fileOf(endpoint))) ?? {};
  const isCurrent = version === FORMAT_VERSION && Date.now() - Number(time) < LIFETIME_MS;
  return isCurrent && Array.isArray(quirks) ? QUIRKS.filter((quirk) => quirks.includes(quirk)) : [];
}

export function rememberQuirks(endpoint: Endpoint, quirks: readonly Quirk[]): void {
  writeCacheFile(fileOf(endpoint), JSON.stringify({ version: FORMAT_VERSION, time: Date.now(), quirks }));
}

/** Of every endpoint, when none is given. */
export function forgetQuirks(endpoint?: Endpoint): Promise<void> {
  return fs.rm(endpoint ? fileOf(endpoint) : quirkFolder(), { recursive: true, force: true });
}

function quirkFolder(): string {
  return path.join(cacheFolder(), 'endpoints');
}

function fileOf({ format, baseUrl, model }: Endpoint): string {
  return path.join(quirkFolder(), `${hash('sha256', `${format} ${baseUrl} ${model}`)}.json`);
}
