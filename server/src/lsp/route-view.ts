import { transcriptOf } from '../engines/models/trace';
import { totalOf, type RepeatedRoute } from '../engines/routing/repeat';
import type { Decision, Removal, RouteResult, SkillRef } from '../engines/routing/types';
import { uriOf } from './convert';
import type { DecisionView, RouteView, SkillLink } from './protocol';

const MAX_REMOVALS_PER_STAGE = 50;

/** The cost is that of all runs; the rest is from the first run with the commonest decision. */
export function routeViewOf(repetition: RepeatedRoute): RouteView {
  const { result, tally } = repetition;
  const { engine, model, host, reason, verdict } = result;
  return {
    engine,
    model,
    host,
    reason,
    verdict,
    decision: decisionView(result.decision),
    candidates: result.candidates.map(linked),
    removed: removalsByStage(result),
    arguments: result.arguments,
    transcripts: result.trace.map(transcriptOf),
    tally: tally.map(({ decision, runs }) => ({
      decision: decisionView(decision),
      hits: runs.length,
      places: runs.flatMap(({ place }) => place ?? []),
    })),
    ...totalOf(repetition),
  };
}

function linked<Ref extends SkillRef>({ file, ...rest }: Ref): Omit<Ref, 'file'> & Pick<SkillLink, 'uri'> {
  return { ...rest, uri: uriOf(file) };
}

function decisionView(decision: Decision): DecisionView {
  return decision.kind === 'skill' ? linked(decision) : decision;
}

/** Skills that the ranking knows come first, as they are the ones that the author will look for. */
function removalsByStage({ removed, candidates }: RouteResult): RouteView['removed'] {
  const ranked = new Set(candidates.map(({ file }) => file));
  const rankedFirst = (a: Removal, b: Removal): number =>
    Number(ranked.has(b.file)) - Number(ranked.has(a.file));
  return [...new Set(removed.map(({ stage }) => stage))].map((stage) => {
    const skills = removed.filter((removal) => removal.stage === stage).sort(rankedFirst);
    return { stage, count: skills.length, skills: skills.slice(0, MAX_REMOVALS_PER_STAGE).map(linked) };
  });
}
