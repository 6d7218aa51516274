import type { Routed } from '../api/route';
import type { Decision, Removal } from '../api/types';
import { groupBy } from '../base/group-by';
import { withUri } from './convert';
import type { DecisionView, RouteView } from './protocol';

const MAX_REMOVALS_PER_STAGE = 50;

export function routeViewOf(routed: Routed): RouteView {
  return {
    ...routed,
    decision: decisionView(routed.decision),
    candidates: routed.candidates.map(withUri),
    removed: removalsByStage(routed),
    tally: routed.tally.map((each) => ({ ...each, decision: decisionView(each.decision) })),
    transcriptsOfAllRuns: undefined,
  };
}

function decisionView(decision: Decision): DecisionView {
  return decision.kind === 'skill' ? withUri(decision) : decision;
}

/** Skills that the ranking knows come first, as they are the ones that the author will look for. */
function removalsByStage({ removed, candidates }: Routed): RouteView['removed'] {
  const ranked = new Set(candidates.map(({ file }) => file));
  const rankedFirst = (a: Removal, b: Removal): number =>
    Number(ranked.has(b.file)) - Number(ranked.has(a.file));
  return [...groupBy(removed, ({ stage }) => stage)].map(([stage, skills]) => ({
    stage,
    count: skills.length,
    skills: skills.sort(rankedFirst).slice(0, MAX_REMOVALS_PER_STAGE).map(withUri),
  }));
}
