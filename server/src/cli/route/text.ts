import { labelHosts } from '../../api/catalog';
import { describeConfidence } from '../../api/reports';
import type { Routed, Transcript } from '../../api/route';
import type { RouteCandidate, Decision, Removal } from '../../api/types';
import { labelOfIntent } from '../../base/labels';
import { paint, printable } from '../terminal';

const SHOWN_CANDIDATES = 5;
const SHOWN_REMOVALS = 5;
const BAR_WIDTH = 10;

export function textReport(query: string, result: Routed): string {
  const { runs, tally } = result;
  const hits = tally.map((each) => `${nameOf(each.decision)} ${each.hits}/${runs}`);
  return [
    `${summaryLine(query, result)}  ${paint('dim', `(${printable(sourceOf(result))})`)}`,
    ...(result.reason && !result.isTie ? [`  Why: ${printable(result.reason)}`] : []),
    ...intentLines(result),
    ...(runs > 1 ? [`  Chosen: ${hits.join(', ')}`] : []),
    ...argumentLines(result),
    ...candidateLines(result.candidates.slice(0, SHOWN_CANDIDATES)),
    ...removalLines(result.removed.filter(({ stage }) => stage !== 'shortlist' && stage !== 'group')),
  ].join('\n');
}

/** In brief, for a file of queries. */
export function textSummary(query: string, result: Routed): string {
  const hits = result.runs > 1 && !result.isTie ? ` ${result.tally[0]?.hits}/${result.runs}` : '';
  const source = result.isEstimate ? paint('dim', `  (estimate, ${describeEstimate(result)})`) : '';
  return [`${summaryLine(query, result)}${hits}${source}`, ...intentLines(result)].join('\n');
}

export function textMiss(query: string, { decision, isTie }: Routed, expect: string | null): string {
  return `missed: "${printable(query)}" ${isTie ? 'ended in a tie' : `went to ${nameOf(decision)}`}, but expects ${printable(expect ?? 'none')}.`;
}

export function textTrace(trace: readonly Transcript[]): string {
  const lines = trace.flatMap(({ prompt, reply }) => `${prompt}\n\n[reply]\n${reply}\n`.split('\n'));
  return lines.map((line) => `  | ${printable(line)}`).join('\n');
}

function summaryLine(query: string, { decision, isTie, isEstimate, confidence }: Routed): string {
  if (isTie) return `"${printable(query)}" → ${paint('yellow', 'no winner')}`;
  const isSure = decision.kind === 'skill' && (!isEstimate || confidence === 'firm');
  return `"${printable(query)}" → ${paint(isSure ? 'green' : 'yellow', nameOf(decision))}`;
}

function describeEstimate({ confidence = 'none', verdict }: Routed): string {
  return `${describeConfidence(confidence)}${verdict === 'close' ? ', too close to call' : ''}`;
}

function intentLines({ intent }: Routed): string[] {
  return intent ? [`  ${printable(labelOfIntent(intent))}: ${printable(intent.text)}`] : [];
}

function nameOf(decision: Decision): string {
  if (decision.kind === 'none') return 'no skill';
  return printable(
    decision.kind === 'skill' ? decision.name : `"${decision.name}", which is not a listed skill`,
  );
}

function sourceOf(result: Routed): string {
  const { engine, model, host, latencyMs, inputTokens, outputTokens } = result;
  const label = labelHosts([host])[0]?.label;
  if (result.isEstimate) return `${engine} estimate; host: ${label}; ${describeEstimate(result)}`;
  const tokens = inputTokens + outputTokens;
  return `${model}; host: ${label}; ${(latencyMs / 1000).toFixed(1)} s${tokens > 0 ? `, ${tokens} tokens` : ''}`;
}

function argumentLines({ arguments: given, isTie, argumentsFailure }: Routed): string[] {
  if (!given || isTie || argumentsFailure) return [];
  return [
    `  Arguments: ${printable(JSON.stringify(given.values))}`,
    ...given.problems.map(({ message }) => paint('yellow', `    ! ${printable(message)}`)),
  ];
}

function candidateLines(candidates: readonly RouteCandidate[]): string[] {
  return candidates.map(({ name, score, matchedWords, excludedWords }) => {
    const bar = '█'.repeat(Math.round(score * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const words = [...matchedWords, ...excludedWords.map((word) => `not for ${word}`)].join(', ');
    return `  ${score.toFixed(2)} ${bar} ${printable(name)}  ${paint('dim', printable(words && `matches: ${words}`))}`.trimEnd();
  });
}

function removalLines(removed: readonly Removal[]): string[] {
  const lines = removed
    .slice(0, SHOWN_REMOVALS)
    .map(({ name, reason }) => `  Left out ${printable(`${name}: ${reason}`)}`);
  if (removed.length > SHOWN_REMOVALS) lines.push(`  Left out ${removed.length - SHOWN_REMOVALS} more.`);
  return lines.map((line) => paint('dim', line));
}
