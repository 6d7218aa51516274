import * as l10n from '@vscode/l10n';
import { prepareQuery } from '../../matching/query';
import type { Similarity } from '../../matching/ranking';
import { defaultHost } from '../../catalog/catalog';
import { rankerFor } from '../../matching/listing-ranker';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import { routableSkillsOf } from './filter';
import type { RouteRequest, RouteResult, SkillRef } from './types';

const MAX_CANDIDATES = 10;
const MAX_CONVERSATION_LENGTH = 100_000;

/** Routes by the ranking alone, at once. Earlier turns play no part in it. */
export function estimate(
  registry: Registry,
  request: RouteRequest,
  similarity?: Similarity<Skill>,
): RouteResult {
  const started = performance.now();
  const { query, host = defaultHost(registry), strategy = 'listing', isTest } = request;
  refuseIfTooLong(request);
  const { entryOf, removed } = routableSkillsOf(registry, host);
  const { winner, verdict, candidates } = rankerFor(registry, host).rank(prepareQuery(query), {
    limit: MAX_CANDIDATES,
    filter: (skill) => entryOf.has(skill),
    withoutOwnExample: isTest,
    similarity,
  });
  const refOf = (skill: Skill): SkillRef => ({
    name: entryOf.get(skill)?.name ?? skill.name,
    file: skill.file,
  });
  return {
    engine: similarity ? 'embeddings' : 'offline',
    host,
    strategy,
    decision: winner ? { kind: 'skill', ...refOf(winner) } : { kind: 'none' },
    candidates: candidates.map(({ skill, ...match }) => ({ ...refOf(skill), ...match })),
    verdict,
    removed,
    trace: [],
    latencyMs: Math.round(performance.now() - started),
    inputTokens: 0,
    outputTokens: 0,
  };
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
