import * as l10n from '@vscode/l10n';
import { prepareWithIntent, type Query } from '../../matching/query';
import { defaultHost } from '../../catalog/catalog';
import { rankerFor } from '../../matching/listing-ranker';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import type { Embedder } from '../models/embeddings/embeddings';
import { rankingOn } from './filter';
import type { Ranked, Router } from './router';
import type { RouteRequest, SkillRef } from './types';
import { shortNameOf } from '../../hosts/load-status';

const MAX_CANDIDATES = 10;
const MAX_CONVERSATION_LENGTH = 100_000;

/** Routes by the ranking alone: by words, and by meaning too if there is an embedder. Earlier turns count only through an intent. */
export function estimateRouter(embedder?: Embedder): Router {
  const router: Router = {
    engine: embedder ? 'embeddings' : 'offline',
    isEstimate: true,
    fillsArguments: false,
    countRequests: () => 0,
    prepare: async (ranker, requests, signal) => embedder?.prepare(ranker, requests.map(queryOf), signal),
    rankInput(ranker, request) {
      const query = queryOf(request);
      return { query, similarity: embedder?.similarity(ranker, query) };
    },
    async route(registry, request, { signal } = {}) {
      refuseIfTooLong(request);
      const { host = defaultHost(registry), strategy = 'listing', isTest } = request;
      await router.prepare(rankerFor(registry, host), [request], signal);
      const started = performance.now();
      const { ranker, options, entryOf, removed } = rankingOn(registry, host, isTest, request.plugin);
      const { query, similarity } = router.rankInput(ranker, request);
      const { winner, verdict, confidence, candidates } = ranker.rank(query, {
        ...options,
        limit: MAX_CANDIDATES,
        similarity,
      });
      const refOf = (skill: Skill): SkillRef => ({
        name: shortNameOf(entryOf.get(skill) ?? skill),
        file: skill.file,
      });
      return {
        engine: similarity ? 'embeddings' : 'offline',
        host,
        strategy,
        decision: winner ? { kind: 'skill', ...refOf(winner) } : { kind: 'none' },
        candidates: candidates.map(({ skill, ...match }) => ({ ...refOf(skill), ...match })),
        verdict,
        confidence,
        intent: request.intent,
        removed,
        trace: [],
        latencyMs: Math.round(performance.now() - started),
        inputTokens: 0,
        outputTokens: 0,
      };
    },
  };
  return router;
}

function queryOf({ query, intent }: Ranked): Query {
  return prepareWithIntent(query, intent?.text);
}

function refuseIfTooLong({ query, history = [] }: RouteRequest): void {
  const length = history.reduce((sum, { text }) => sum + text.length, query.length);
  if (length <= MAX_CONVERSATION_LENGTH) return;
  throw new UserError(
    l10n.t(
      'The request is longer than {0} characters, so it was not routed. Shorten it.',
      MAX_CONVERSATION_LENGTH,
    ),
  );
}
