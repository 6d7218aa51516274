import type { Exchange } from '../../engines/models/chat';
import { transcriptOf } from '../../engines/models/trace';
import { isEstimate, totalOf, type RepeatedRoute } from '../../engines/routing/repeat';
import type { Candidate, Decision, Removal, RouteResult } from '../../engines/routing/types';
import { paint, printable } from '../terminal';

const SHOWN_CANDIDATES = 5;
const SHOWN_REMOVALS = 5;
const BAR_WIDTH = 10;

export function textReport(query: string, repetition: RepeatedRoute): string {
  const { result, runs, tally } = repetition;
  const hits = tally.map((outcome) => `${nameOf(outcome.decision)} ${outcome.runs.length}/${runs.length}`);
  return [
    `${summaryLine(query, result)}  ${paint('dim', `(${printable(sourceOf(repetition))})`)}`,
    ...(result.reason ? [`  Why: ${printable(result.reason)}`] : []),
    ...(runs.length > 1 ? [`  Hits: ${hits.join(', ')}`] : []),
    ...argumentLines(result),
    ...candidateLines(result.candidates.slice(0, SHOWN_CANDIDATES)),
    ...removalLines(result.removed.filter(({ stage }) => stage !== 'shortlist' && stage !== 'group')),
  ].join('\n');
}

/** One line, for a file of queries. */
export function textSummary(query: string, { result, runs, tally }: RepeatedRoute): string {
  const hits = runs.length > 1 ? ` ${tally[0]?.runs.length}/${runs.length}` : '';
  return `${summaryLine(query, result)}${hits}${isEstimate(result) ? paint('dim', '  (estimate)') : ''}`;
}

export function textTrace(trace: readonly Exchange[]): string {
  const lines = trace
    .map(transcriptOf)
    .flatMap(({ prompt, reply }) => `${prompt}\n\n[reply]\n${reply}\n`.split('\n'));
  return lines.map((line) => `  | ${printable(line)}`).join('\n');
}

function summaryLine(query: string, { decision }: RouteResult): string {
  return `"${printable(query)}" → ${paint(decision.kind === 'skill' ? 'green' : 'yellow', nameOf(decision))}`;
}

function nameOf(decision: Decision): string {
  if (decision.kind === 'none') return 'no skill';
  return printable(
    decision.kind === 'skill' ? decision.name : `"${decision.name}", which is not a listed skill`,
  );
}

function sourceOf(repetition: RepeatedRoute): string {
  const { result } = repetition;
  const { engine, verdict, model, host } = result;
  if (isEstimate(result))
    return `${engine} estimate${verdict === 'close' ? ', too close to call' : ''}; host ${host}`;
  const { latencyMs, inputTokens, outputTokens } = totalOf(repetition);
  const tokens = inputTokens + outputTokens;
  return `${model}; host ${host}; ${(latencyMs / 1000).toFixed(1)} s${tokens > 0 ? `, ${tokens} tokens` : ''}`;
}

function argumentLines({ arguments: given }: RouteResult): string[] {
  if (!given) return [];
  return [
    `  Arguments: ${printable(JSON.stringify(given.values))}`,
    ...given.problems.map(({ message }) => paint('yellow', `    ! ${printable(message)}`)),
  ];
}

function candidateLines(candidates: readonly Candidate[]): string[] {
  return candidates.map(({ name, score, matchedWords, excludedWords }) => {
    const bar = '█'.repeat(Math.round(score * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const words = [...matchedWords, ...excludedWords.map((word) => `not for ${word}`)].join(', ');
    return `  ${score.toFixed(2)} ${bar} ${printable(name)}  ${paint('dim', printable(words))}`;
  });
}

function removalLines(removed: readonly Removal[]): string[] {
  const lines = removed
    .slice(0, SHOWN_REMOVALS)
    .map(({ name, reason }) => `  Left out ${printable(`${name}: ${reason}`)}`);
  if (removed.length > SHOWN_REMOVALS) lines.push(`  Left out ${removed.length - SHOWN_REMOVALS} more.`);
  return lines.map((line) => paint('dim', line));
}
