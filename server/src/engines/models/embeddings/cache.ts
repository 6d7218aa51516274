import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder } from '../../../base/cache';
import type { Endpoint } from '../endpoint';

const FORMAT_VERSION = 2;
const DIGEST_BYTES = 32;

/** Undefined for a vector that was never kept, or whose file is damaged. */
export async function loadVector(endpoint: Endpoint, text: string): Promise<Float32Array | undefined> {
  const file = await fs.readFile(fileOf(endpoint, text)).catch(() => Buffer.alloc(0));
  const values = new Uint8Array(file.subarray(DIGEST_BYTES));
  return hash('sha256', values, 'buffer').equals(file.subarray(0, DIGEST_BYTES))
    ? new Float32Array(values.buffer)
    : undefined;
}

/** The digest in front shows a torn write, so the write need not be atomic. */
export async function storeVector(endpoint: Endpoint, text: string, vector: Float32Array): Promise<void> {
  const file = fileOf(endpoint, text);
  const values = new Uint8Array(vector.buffer);
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(file, Buffer.concat([hash('sha256', values, 'buffer'), values]));
  } catch {
    // A cache that cannot be written costs only time.
  }
}

/** Two endpoints may serve different models under one name. */
function fileOf({ baseUrl, model }: Endpoint, text: string): string {
  const name = hash('sha256', JSON.stringify([FORMAT_VERSION, baseUrl, model, text]));
  return path.join(cacheFolder(), 'embeddings', name);
}
