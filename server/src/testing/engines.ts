import { OFFLINE, type Engines } from '../engines/engines';
import { cached } from '../engines/models/cache';
import type { Chat } from '../engines/models/chat';
import { ModelError, type FailureKind } from '../engines/models/errors';
import type { RunOptions } from './options';

// These hold for every request, so asking again for each case would only cost time.
const LASTING_FAILURES: readonly FailureKind[] = [
  'key',
  'quota',
  'unreachable',
  'proxy',
  'certificate',
  'not-found',
];

/** The engines for one run: their chat models use the reply cache, and give up after a lasting failure. */
export function enginesForRun({ engines = OFFLINE, cache }: RunOptions): Engines {
  const wrap = (model: Chat | undefined): Chat | undefined =>
    model && (cache ? cached(failingFast(model), { bypass: cache === 'bypass' }) : failingFast(model));
  const chat = wrap(engines.chat);
  const router = (chat && engines.router.withChat?.(chat)) ?? engines.router;
  return { ...engines, router, chat, judge: wrap(engines.judge) };
}

/** A model that has never answered in this run is not asked again after a lasting failure. */
function failingFast(model: Chat): Chat {
  let hasAnswered = false;
  let failure: ModelError | undefined;
  return {
    ...model,
    async chat(request, options) {
      if (failure && !hasAnswered) throw failure;
      try {
        const reply = await model.chat(request, options);
        hasAnswered = true;
        return reply;
      } catch (error) {
        if (error instanceof ModelError && LASTING_FAILURES.includes(error.kind)) failure = error;
        throw error;
      }
    },
  };
}
