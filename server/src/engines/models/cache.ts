import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder } from '../../base/cache';
import { readCacheFile, writeCacheFile } from './cache-file';
import type { Chat, ChatReply } from './chat';
import { forgetQuirks } from './quirks';

/** Earlier versions may hold a reply that was cut off, answers a cut prompt, or lacks its reasoning. */
const FORMAT_VERSION = 3;

/**
 * The same model, with its replies kept on disk by endpoint, exact request and run number.
 * `bypass` asks the model anyway, and keeps the new reply.
 */
export function cached(model: Chat, { bypass = false } = {}): Chat {
  return {
    ...model,
    async chat(request, options = {}) {
      options.signal?.throwIfAborted();
      const file = path.join(replyFolder(), `${digestOf([model.id, options.run ?? 0, request])}.json`);
      const kept = bypass ? undefined : await load(file);
      const isUsable = (reply: ChatReply): boolean => !reply.isCut && (options.isUsable?.(reply) ?? true);
      if (kept && isUsable(kept)) return { ...kept, isCached: true };
      const reply = await model.chat(request, options);
      if (isUsable(reply))
        writeCacheFile(file, JSON.stringify({ version: FORMAT_VERSION, digest: digestOf(reply), reply }));
      return reply;
    },
  };
}

export async function clearModelCache(): Promise<void> {
  await forgetQuirks();
  await fs.rm(replyFolder(), { recursive: true, force: true });
}

export function replyFolder(): string {
  return path.join(cacheFolder(), 'replies');
}

function digestOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value));
}

async function load(file: string): Promise<ChatReply | undefined> {
  const entry = await readCacheFile(file);
  const isIntact = entry?.version === FORMAT_VERSION && entry.digest === digestOf(entry.reply ?? null);
  return isIntact ? (entry.reply as unknown as ChatReply) : undefined;
}
