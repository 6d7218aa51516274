import { isDeepStrictEqual } from 'node:util';
import type { TestCase } from '../../skill/tests/case';
import { isDecided, type CaseResult, type RunCount, type TestRun } from '../result';
import type { RunCountPair } from './noise';

/** One case in both runs. */
export interface ResultPair {
  readonly before: CaseResult;
  readonly after: CaseResult;
  /** Undefined when chance had no part in either result. */
  readonly pair: RunCountPair | undefined;
}

/** By case id. A case whose expectation has changed since is another case. */
export function pairResults(before: TestRun, after: TestRun): Map<string, ResultPair> {
  const earlier = new Map(before.results.map((result) => [result.case.id, result]));
  const matched = new Map<string, ResultPair>();
  for (const result of after.results) {
    const old = earlier.get(result.case.id);
    if (!old || !isDeepStrictEqual(expectationsIn(old), expectationsIn(result))) continue;
    matched.set(result.case.id, { before: old, after: result, pair: pairOf(old, result) });
  }
  return matched;
}

export function isMeasured({ status, isCancelled, isOutOfDate }: CaseResult): boolean {
  return status !== 'errored' && !isCancelled && !isOutOfDate;
}

export function unmeasured(testCase: TestCase, message: string): CaseResult {
  return { case: testCase, status: 'errored', message, durationMs: 0, trace: {} };
}

/** Whether the two results say anything about each other. */
export function isComparable({ before, after }: ResultPair): boolean {
  if (!isMeasured(before) || !isMeasured(after)) return false;
  // "Too close to call" can be compared, but only with another offline result.
  if (before.doubt && after.doubt) return true;
  return isDecided(before) || (isDecided(after) && after.case.kind === 'routing' && !after.tally);
}

function pairOf(before: CaseResult, after: CaseResult): RunCountPair | undefined {
  const runs = (before.tally ?? after.tally)?.runs;
  if (runs === undefined || !isDecided(before) || !isDecided(after) || gaveScriptSameInput(before, after))
    return undefined;
  // An offline verdict would be the same in every run.
  const tallyOf = ({ tally, status }: CaseResult): RunCount =>
    tally ?? { right: status === 'passed' ? runs : 0, runs };
  return { before: tallyOf(before), after: tallyOf(after) };
}

/** If so, the model behaved the same in both runs, and any difference is the script's. */
export function gaveScriptSameInput(before: CaseResult, after: CaseResult): boolean {
  const [first, second] = [before, after].map(({ trace }) => trace.steps?.[0]?.input);
  return first !== undefined && isDeepStrictEqual(first, second);
}

function expectationsIn({ case: testCase }: CaseResult): unknown {
  const keys = ['expect', 'history', 'arguments', 'input', 'output', 'refused', 'prompt', 'expectations'];
  const entries = Object.entries(testCase)
    .filter(([, value]) => value !== undefined)
    .sort();
  // These hold undefined values, which a saved run has lost.
  const grading = entries.filter(([key]) => ['checks', 'answer', 'expectedOutput'].includes(key));
  return [entries.filter(([key]) => keys.includes(key)), JSON.stringify(grading)];
}
