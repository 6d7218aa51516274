import type { HostId } from '../hosts/ids';
import { derived } from '../base/derived';
import { derivedFrom } from '../project/derived';
import { prepareQuery, type Query } from '../matching/query';
import { rankerFor } from '../matching/listing-ranker';
import type { Registry } from '../project/registry';
import { rankingOn } from '../engines/routing/filter';
import type { Skill } from '../skill/skill';
import { isExpected, isRoutingCase, type RoutingCase } from '../skill/tests/case';
import { casesOf } from '../project/tests/find';
import { pluginUnderTest } from '../project/tests/plugin-scope';
import { counterpartOf } from '../project/git/baseline';

/** A test query that goes elsewhere than in the baseline. Null is no skill. */
export interface Move {
  readonly case: RoutingCase;
  readonly from: string | null;
  readonly to: string | null;
}

/** How one skill's test queries go in the offline ranking. */
export interface Impact {
  /** Of its own test queries, those that it should win. */
  readonly wanted: number;
  readonly wins: number;
  /** Its own near misses that it takes. */
  readonly wrongWins: number;
  /** Since the baseline. */
  readonly gain: number;
  /** Among all skills' test queries, those that came to it or left it, and its own that moved otherwise. */
  readonly moves: readonly Move[];
}

/**
 * Ranks a test query again only once the skills have changed.
 * Pauses after each skill's tests, so that a server can answer in between. Stop if the registry changes.
 */
export function* estimateImpact(
  registry: Registry,
  skill: Skill,
  host: HostId,
  baseline: Registry,
): Generator<void, Impact> {
  const ranker = rankerFor(registry, host);
  const reaches = registry.named(skill.name).map((namesake) => ranker.reachOf(namesake));
  const outcomes: Move[] = [];
  for (const owner of registry.skills) {
    if (registry.rootOf(owner)?.scope === 'user' && owner !== skill) continue;
    for (const testCase of casesOf(registry, owner).filter(isRoutingCase)) {
      const query = queryOf(testCase);
      const plugin = pluginUnderTest(registry, owner, testCase);
      const from = nameToday(registry, winnersIn(baseline, host, plugin)(query));
      // Ranking is the cost, and most queries have nothing to do with this skill.
      if (owner !== skill && from !== skill.name && !reaches.some((reach) => reach(query))) continue;
      const to = winnersIn(registry, host, plugin)(query)?.name ?? null;
      if (owner === skill || from === skill.name || to === skill.name)
        outcomes.push({ case: testCase, from, to });
    }
    yield;
  }
  return summarise(skill, outcomes);
}

/** A skill that was renamed has not lost its queries. */
function nameToday(registry: Registry, old: Skill | undefined): string | null {
  if (!old) return null;
  return registry.named(old.name).length > 0 ? old.name : (counterpartOf(old, registry) ?? old).name;
}

function summarise({ name, file }: Skill, outcomes: readonly Move[]): Impact {
  const own = outcomes.filter((outcome) => outcome.case.skillFile === file);
  const wanted = own.filter((outcome) => isExpected(outcome.case, name));
  const wins = wanted.filter(({ to }) => to === name).length;
  return {
    wanted: wanted.length,
    wins,
    wrongWins: own.filter(({ to }) => to === name).length - wins,
    gain: wins - wanted.filter(({ from }) => from === name).length,
    moves: outcomes.filter(({ from, to }) => from !== to),
  };
}

const queryOf = derived(({ query }: RoutingCase) => prepareQuery(query));

const winnersIn = derivedFrom('skills', (registry, host: HostId, plugin: string | undefined) => {
  const { ranker, options } = rankingOn(registry, host, true, plugin);
  return derived((query: Query) => ranker.winner(query, options));
});
