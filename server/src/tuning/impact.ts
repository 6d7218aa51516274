import type { HostId } from '../hosts/ids';
import { derived } from '../base/derived';
import { derivedFrom } from '../project/derived';
import { prepareWithIntent, type Query } from '../matching/query';
import type { Registry } from '../project/registry';
import { intentsOf, NO_INTENTS, type Intents } from '../engines/intents/store';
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
  /** Of the wins; the others are weak. */
  readonly firmWins: number;
  /** Who wrote the intents that its figures rest on. Empty for none. */
  readonly intentModels: readonly string[];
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
  const { ranker } = rankingOn(registry, host, true);
  const known = intentsOf(registry);
  // A test run reports a damaged file.
  const intents = known.fault ? NO_INTENTS : known;
  const reaches = registry.named(skill.name).map((namesake) => ranker.reachOf(namesake));
  const outcomes: Move[] = [];
  for (const owner of registry.skills) {
    if (registry.rootOf(owner)?.scope === 'user' && owner !== skill) continue;
    for (const testCase of casesOf(registry, owner).filter(isRoutingCase)) {
      const query = queryOf(testCase, intents);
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
  const isFirm = ({ case: testCase }: Move): boolean => {
    const query = queryOf(testCase, intents);
    const plugin = pluginUnderTest(registry, skill, testCase);
    const { options } = rankingOn(registry, host, true, plugin);
    return ranker.confidence(query, winnersIn(registry, host, plugin)(query), options) === 'firm';
  };
  const models = outcomes
    .flatMap((outcome) => intents.of(outcome.case) ?? [])
    .map(({ model = '?' }) => model);
  return { ...summarise(skill, outcomes, isFirm), intentModels: [...new Set(models)] };
}

/** A skill that was renamed has not lost its queries. */
export function nameToday(registry: Registry, old: Skill | undefined): string | null {
  if (!old) return null;
  return registry.named(old.name).length > 0 ? old.name : (counterpartOf(old, registry) ?? old).name;
}

function summarise(
  { name, file }: Skill,
  outcomes: readonly Move[],
  isFirm: (win: Move) => boolean,
): Omit<Impact, 'intentModels'> {
  const own = outcomes.filter((outcome) => outcome.case.skillFile === file);
  const wanted = own.filter((outcome) => isExpected(outcome.case, name));
  const wins = wanted.filter(({ to }) => to === name).length;
  return {
    wanted: wanted.length,
    wins,
    firmWins: wanted.filter((outcome) => outcome.to === name && isFirm(outcome)).length,
    wrongWins: own.filter(({ to }) => to === name).length - wins,
    gain: wins - wanted.filter(({ from }) => from === name).length,
    moves: outcomes.filter(({ from, to }) => from !== to),
  };
}

const queryOf = derived((testCase: RoutingCase, intents: Intents) =>
  prepareWithIntent(testCase.query, intents.of(testCase)?.text),
);

const winnersIn = derivedFrom('skills', (registry, host: HostId, plugin: string | undefined) => {
  const { ranker, options } = rankingOn(registry, host, true, plugin);
  return derived((query: Query) => ranker.winner(query, options));
});
