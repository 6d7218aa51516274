import { prepareQuery } from '../matching/query';
import { cached } from '../engines/models/cache';
import type { ChatModel } from '../engines/models/chat';
import { ModelError, type FailureKind } from '../engines/models/errors';
import { rankerFor } from '../matching/listing-ranker';
import type { RunContext } from './attempt';
import type { TestCase } from '../skill/tests/case';
import type { RunOptions } from './options';

// These hold for every request, so asking again for each case would only cost time.
const LASTING_FAILURES: readonly FailureKind[] = ['key', 'quota', 'unreachable', 'not-found', 'no-tools'];

export function withGuardedModels(options: RunOptions): RunOptions {
  const guard = (model: ChatModel | undefined): ChatModel | undefined =>
    model &&
    (options.cache ? cached(givingUp(model), { bypass: options.cache === 'bypass' }) : givingUp(model));
  return { ...options, model: guard(options.model), judge: guard(options.judge) };
}

/** A model that has never answered in this run is not asked again after a lasting failure. */
function givingUp(model: ChatModel): ChatModel {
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

/** Fetches the vectors of all queries in one go. */
export async function prepareEmbeddings(
  { registry, setup, options }: RunContext,
  cases: readonly TestCase[],
): Promise<void> {
  if (!options.embeddings) return;
  const queries = cases.flatMap((testCase) => ('query' in testCase ? prepareQuery(testCase.query) : []));
  await options.embeddings.prepare(rankerFor(registry, setup.host), queries, options.signal);
}
