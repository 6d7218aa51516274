import { isDeepStrictEqual } from 'node:util';
import type { TestCase } from '../../skill/tests/case';
import type { CaseResult, TestRun } from '../result';
import type { Pair, Tally } from './noise';

/** One case in both runs. */
export interface ResultPair {
  readonly before: CaseResult;
  readonly after: CaseResult;
  /** Undefined when chance had no part in either result. */
  readonly pair: Pair | undefined;
}

/** By case id. A case whose expectation has changed since is another case. */
export function pairResults(before: TestRun, after: TestRun): Map<string, ResultPair> {
  const earlier = new Map(before.results.map((result) => [result.case.id, result]));
  const twins = new Map<string, ResultPair>();
  for (const result of after.results) {
    const twin = earlier.get(result.case.id);
    if (!twin || !isDeepStrictEqual(demandsOf(twin), demandsOf(result))) continue;
    twins.set(result.case.id, { before: twin, after: result, pair: pairOf(twin, result) });
  }
  return twins;
}

export function isDecided({ status }: CaseResult): boolean {
  return status === 'passed' || status === 'failed';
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
  // "Too close to call" is a verdict of sorts, but only beside another offline one.
  return isDecided(before) || (isDecided(after) && after.case.kind === 'routing' && !after.tally);
}

function pairOf(before: CaseResult, after: CaseResult): Pair | undefined {
  const runs = (before.tally ?? after.tally)?.runs;
  if (runs === undefined || !isDecided(before) || !isDecided(after) || gaveScriptSameInput(before, after))
    return undefined;
  // An offline verdict would be the same in every run.
  const tallyOf = ({ tally, status }: CaseResult): Tally =>
    tally ?? { right: status === 'passed' ? runs : 0, runs };
  return { before: tallyOf(before), after: tallyOf(after) };
}

/** Then the model did the same twice, and any difference is the script's. */
export function gaveScriptSameInput(before: CaseResult, after: CaseResult): boolean {
  const [first, second] = [before, after].map(({ trace }) => trace.steps?.[0]?.input);
  return first !== undefined && isDeepStrictEqual(first, second);
}

function demandsOf({ case: testCase }: CaseResult): unknown {
  const demands = ['expect', 'history', 'arguments', 'input', 'output', 'refused', 'prompt', 'expectations'];
  return Object.entries(testCase)
    .filter(([key, value]) => demands.includes(key) && value !== undefined)
    .sort();
}
