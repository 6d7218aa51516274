import { setTimeout as sleep } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import type { Chat } from './chat';
import { ModelError } from './errors';

/** For an endpoint that does not say how long to wait. Together they outlast a limit per minute. */
const WAITS_MS = [2000, 8000, 20_000, 40_000, 60_000];
/** A limit that lasts longer is one per hour or day. */
const LONGEST_WAIT_MS = 600_000;
const QUIET_MS = 60_000;
const SHORTEST_ANNOUNCED_MS = 1000;

/** Told when requests start to wait. `over` resolves when the wait ends or is cancelled. */
export type WaitListener = (message: string, over: Promise<void>) => void;

interface Limiter {
  resumeAt: number;
  /** Since the last reply. */
  waitedMs: number;
  replies: number;
}

const limiters = new Map<string, Limiter>();

/** The same model, which waits out rate limits. One refusal holds back every request to that model. */
export function rateLimited(model: Chat, onWait?: WaitListener): Chat {
  const limiter = limiters.get(model.id) ?? { resumeAt: 0, waitedMs: 0, replies: 0 };
  limiters.set(model.id, limiter);
  let announced = 0;

  async function waitForTurn(signal: AbortSignal | undefined): Promise<void> {
    while (limiter.resumeAt > Date.now()) {
      const waitMs = limiter.resumeAt - Date.now();
      const waiting = sleep(waitMs, undefined, { signal });
      if (Math.min(waitMs, limiter.resumeAt - announced) >= SHORTEST_ANNOUNCED_MS) {
        announced = limiter.resumeAt;
        const seconds = Math.round(waitMs / 1000);
        const message = l10n.t('Waiting {0} s for the rate limit of {1}.', seconds, model.name);
        onWait?.(
          message,
          waiting.catch(() => undefined),
        );
      }
      await waiting;
    }
  }

  return {
    ...model,
    async chat(request, options) {
      for (let refusals = 0; ; refusals++) {
        const { replies } = limiter;
        await waitForTurn(options?.signal);
        try {
          const reply = await model.chat(request, options);
          limiter.replies++;
          limiter.waitedMs = 0;
          return reply;
        } catch (error) {
          if (!(error instanceof ModelError && error.kind === 'rate-limit')) throw error;
          // While other requests get through, this one's turn will come.
          if (limiter.replies > replies) refusals = 0;
          const usualMs = WAITS_MS[refusals];
          if (usualMs === undefined || !pause(limiter, error.retryAfterMs ?? usualMs)) throw error;
        }
      }
    },
  };
}

/** False when the endpoint would have been waited for too long. */
function pause(limiter: Limiter, waitMs: number): boolean {
  const now = Date.now();
  if (now - limiter.resumeAt > QUIET_MS) limiter.waitedMs = 0;
  const addedMs = Math.max(0, now + waitMs - Math.max(now, limiter.resumeAt));
  if (limiter.waitedMs + addedMs > LONGEST_WAIT_MS) return false;
  limiter.waitedMs += addedMs;
  limiter.resumeAt = Math.max(limiter.resumeAt, now + waitMs);
  return true;
}
