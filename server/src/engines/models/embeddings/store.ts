import pLimit from 'p-limit';
import { unitVector, type Vectors } from '../../../matching/embedding-space';
import type { Endpoint } from '../endpoint';
import { ModelError } from '../errors';
import { loadVector, storeVector } from './cache';

/** The most that the strictest provider, Qwen, takes in one request. */
const TEXTS_PER_REQUEST = 10;
const REQUESTS_AT_ONCE = 4;

export type KeySource = () => Promise<string | undefined> | string | undefined;

/** One model's vectors: from memory, else from the disk, else from its endpoint. */
export class VectorStore {
  private readonly known = new Map<string, Float32Array>();
  private readonly limit = pLimit(REQUESTS_AT_ONCE);
  /** As the endpoint last answered. Another length means that the name has come to stand for another model. */
  private dimensions: number | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly readKey: KeySource,
  ) {}

  readonly vectors: Vectors = (text) => this.known.get(text);

  /** What was fetched before a failure or a cancellation is kept. */
  async fill(texts: readonly string[], signal?: AbortSignal): Promise<void> {
    const missing = this.missingOf(texts);
    await inBatches(missing, (batch) => this.load(batch), signal);
    await inBatches(this.missingOf(texts), (batch) => this.limit(() => this.fetch(batch, signal)), signal);
    if (this.forgetOtherLengths()) await this.fill(texts, signal);
  }

  private missingOf(texts: readonly string[]): string[] {
    return [...new Set(texts.filter((text) => text && !this.known.has(text)))];
  }

  private async load(texts: string[]): Promise<void> {
    for (const text of texts) {
      const vector = await loadVector(this.endpoint, text);
      if (vector && vector.length === (this.dimensions ?? vector.length)) this.known.set(text, vector);
    }
  }

  private async fetch(batch: string[], signal: AbortSignal | undefined): Promise<void> {
    const texts = this.missingOf(batch);
    if (texts.length === 0) return;
    const { model } = this.endpoint;
    const { requestVectors } = await import('./request');
    const replies = await requestVectors(this.endpoint, (await this.readKey())?.trim() ?? '', texts, signal);
    const dimensions = (this.dimensions ??= replies[0]?.length);
    for (const [position, text] of texts.entries()) {
      const reply = replies[position];
      if (!reply?.length || reply.length !== dimensions) {
        this.dimensions = undefined;
        throw new ModelError('malformed', model);
      }
      const vector = unitVector(Float32Array.from(reply));
      this.known.set(text, vector);
      await storeVector(this.endpoint, text, vector);
    }
  }

  private forgetOtherLengths(): boolean {
    const before = this.known.size;
    for (const [text, { length }] of this.known)
      if (length !== (this.dimensions ?? length)) this.known.delete(text);
    return this.known.size < before;
  }
}

/** Stops at the first failure, so that a dead endpoint is not asked once for every batch. */
async function inBatches(
  texts: readonly string[],
  work: (batch: string[]) => Promise<void>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const pending = [...texts];
  const drain = async (): Promise<void> => {
    try {
      while (pending.length > 0) {
        signal?.throwIfAborted();
        await work(pending.splice(0, TEXTS_PER_REQUEST));
      }
    } finally {
      pending.length = 0;
    }
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, drain));
}
