import type { ModelError } from '../../engines/models/errors';
import { transcriptOf } from '../../engines/models/trace';
import { isEstimate, totalOf, type RepeatedRoute } from '../../engines/routing/repeat';
import type { Decision } from '../../engines/routing/types';
import { displayPath } from '../selection';

export function jsonLine(query: string, repetition: RepeatedRoute, withTrace: boolean): string {
  const { result, runs, tally } = repetition;
  const { decision, engine, model, host, strategy, reason } = result;
  return JSON.stringify({
    query,
    ...decisionFields(decision),
    engine,
    estimate: isEstimate(result),
    model,
    host,
    strategy,
    reason,
    candidates: result.candidates.map(({ name, file, score, matchedWords }) => ({
      name,
      score: Number(score.toPrecision(4)),
      file: displayPath(file),
      matchedWords,
    })),
    arguments: result.arguments?.values,
    argumentProblems: result.arguments?.problems,
    ...(runs.length > 1 && {
      runs: runs.length,
      tally: tally.map((outcome) => ({ ...decisionFields(outcome.decision), hits: outcome.runs.length })),
    }),
    ...(!isEstimate(result) && totalOf(repetition)),
    trace: withTrace ? runs.flatMap((run) => run.trace.map(transcriptOf)) : undefined,
  });
}

/** Has no `skill`, so that no reader can take it for "no skill". */
export function jsonFailure(query: string, { kind, message }: ModelError): string {
  return JSON.stringify({ query, error: { kind, message } });
}

function decisionFields(decision: Decision): { skill: string | null; unknownSkill?: string } {
  if (decision.kind === 'skill') return { skill: decision.name };
  return decision.kind === 'none' ? { skill: null } : { skill: null, unknownSkill: decision.name };
}
