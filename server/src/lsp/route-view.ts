import type { Routed } from '../api/route';
import type { Decision, Removal } from '../api/types';
import { withUri } from './convert';
import type { DecisionView, RouteView } from './protocol';

const MAX_REMOVALS_PER_STAGE = 50;

export function routeViewOf(routed: Routed): RouteView {
  const { engine, model, host, reason, verdict, transcripts, latencyMs, inputTokens, outputTokens } = routed;
  return {
    ...{ engine, model, host, reason, verdict, transcripts, latencyMs, inputTokens, outputTokens },
    confidence: routed.confidence,
    intent: routed.intent,
    decision: decisionView(routed.decision),
    candidates: routed.candidates.map(withUri),
    removed: removalsByStage(routed),
    arguments: routed.arguments,
    argumentsFailure: routed.argumentsFailure,
    isTie: routed.isTie,
    tally: routed.tally.map((each) => ({ ...each, decision: decisionView(each.decision) })),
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
  return [...new Set(removed.map(({ stage }) => stage))].map((stage) => {
    const skills = removed.filter((removal) => removal.stage === stage).sort(rankedFirst);
    return { stage, count: skills.length, skills: skills.slice(0, MAX_REMOVALS_PER_STAGE).map(withUri) };
  });
}
