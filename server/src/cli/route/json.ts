import type { Routed } from '../../api/route';
import type { Decision } from '../../api/types';
import { displayPath } from '../selection';

export function jsonLine(query: string, result: Routed, withTrace: boolean): string {
  const { isEstimate, runs, tally, latencyMs, inputTokens, outputTokens } = result;
  const { decision, engine, model, host, strategy, reason } = result;
  return JSON.stringify({
    query,
    ...(result.isTie ? { skill: null, tie: true } : decisionFields(decision)),
    engine,
    estimate: isEstimate,
    confidence: isEstimate ? result.confidence : undefined,
    intent: result.intent?.text,
    intentModel: result.intent?.model,
    model,
    host,
    strategy,
    ...(!result.isTie && { reason }),
    candidates: result.candidates.map(({ name, file, score, matchedWords }) => ({
      name,
      score: Number(score.toPrecision(4)),
      file: displayPath(file),
      matchedWords,
    })),
    ...(!result.isTie && {
      arguments: result.argumentsFailure ? undefined : result.arguments?.values,
      argumentProblems: result.arguments?.problems,
    }),
    ...(runs > 1 && {
      runs,
      tally: tally.map((each) => ({ ...decisionFields(each.decision), hits: each.hits })),
    }),
    ...(!isEstimate && { latencyMs, inputTokens, outputTokens }),
    trace: withTrace ? result.transcriptsOfAllRuns : undefined,
  });
}

function decisionFields(decision: Decision): { skill: string | null; unknownSkill?: string } {
  if (decision.kind === 'skill') return { skill: decision.name };
  return decision.kind === 'none' ? { skill: null } : { skill: null, unknownSkill: decision.name };
}
