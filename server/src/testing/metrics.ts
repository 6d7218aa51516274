import { byName } from '../base/order';
import { percentilesOf, sumOf, type Percentiles } from '../base/statistics';
import { isExpected, isRoutingCase, type RoutingCase, type TestCase } from '../skill/tests/case';
import { agentSummariesOf, type AgentSummary } from './evals/agent/summary';
import { isDecided, UNLISTED, type CaseResult, type Gain, type RoutingMeasure, type Status } from './result';

// A ratio is null when there is nothing to divide by: not measured is not the same as 0.

/** `doubts` are among the `skipped`. */
export type Tally = Readonly<Record<Status | 'total' | 'doubts', number>>;

export interface Rate {
  readonly passed: number;
  readonly total: number;
  readonly rate: number | null;
}

/** Counts are weighted, so they may be halves. */
export interface Accuracy {
  readonly truePositives: number;
  readonly falsePositives: number;
  readonly falseNegatives: number;
  readonly precision: number | null;
  readonly recall: number | null;
}

export interface SkillMetrics extends Tally, Accuracy {
  readonly name: string;
}

export interface Metrics extends Tally, Accuracy {
  /** The routing cases alone. Precision and recall rest on the passed and failed ones, and the doubts. */
  readonly routing: Tally;
  /** By name: each skill that has a case, was expected or was chosen. */
  readonly skills: readonly SkillMetrics[];
  readonly arguments: Rate;
  readonly endToEnd: Rate;
  readonly evals: Rate;
  /** The mean share of expectations met, over the evals that ran both ways. */
  readonly gain: Gain | null;
  /** Absent unless evals ran in real agents. */
  readonly agents?: readonly AgentSummary[];
  /** Of a real agent's answers, how many the simulation gave too. */
  readonly agreement: { readonly agreed: number; readonly compared: number } | null;
  readonly requests: { readonly total: number; readonly cached: number };
  /** Of one model request. */
  readonly latencyMs: Percentiles | null;
  readonly tokens: { readonly input: number; readonly output: number };
}

export interface RoutedResult extends CaseResult {
  readonly case: RoutingCase;
  readonly routing: RoutingMeasure;
}

export function isRouted(result: CaseResult): result is RoutedResult {
  return isRoutingCase(result.case) && result.routing !== undefined;
}

export function metricsOf(results: readonly CaseResult[]): Metrics {
  const ofKind = (kind: TestCase['kind']): CaseResult[] =>
    results.filter((result) => result.case.kind === kind);
  const skills = skillMetricsOf(results);
  const calls = results.flatMap(({ trace }) => trace.calls ?? []);
  const trials = results.flatMap(({ trace }) => trace.trials ?? []);
  const agents = trials.length > 0 ? agentSummariesOf(results) : [];
  return {
    ...tallyOf(results),
    ...accuracyOf(
      sumOf(skills, (skill) => skill.truePositives),
      sumOf(skills, (skill) => skill.falsePositives),
      sumOf(skills, (skill) => skill.falseNegatives),
    ),
    routing: tallyOf(ofKind('routing')),
    skills,
    arguments: rateOf(results.flatMap(({ routing }) => routing?.areArgumentsRight ?? [])),
    endToEnd: successOf(ofKind('e2e')),
    evals: successOf(ofKind('eval')),
    gain: gainOf(results),
    ...(agents.length > 0 && { agents }),
    agreement: agreementOf(results),
    requests: { total: calls.length, cached: calls.filter((call) => call.isCached).length },
    latencyMs: percentilesOf(calls.flatMap((call) => call.latencyMs ?? [])),
    tokens: {
      input: sumOf([...calls, ...trials], (call) => call.inputTokens ?? 0),
      output: sumOf([...calls, ...trials], (call) => call.outputTokens ?? 0),
    },
  };
}

export function tallyOf(results: readonly CaseResult[]): Tally {
  const tally = { total: results.length, passed: 0, failed: 0, skipped: 0, errored: 0 };
  for (const { status } of results) tally[status]++;
  return { ...tally, doubts: results.filter(({ doubt }) => doubt).length };
}

function skillMetricsOf(results: readonly CaseResult[]): SkillMetrics[] {
  const rows = new Map<string, { own: CaseResult[]; right: number; taken: number; lost: number }>();
  const rowOf = (name: string): NonNullable<ReturnType<typeof rows.get>> => {
    const row = rows.get(name) ?? { own: [], right: 0, taken: 0, lost: 0 };
    rows.set(name, row);
    return row;
  };
  for (const result of results) rowOf(result.case.skill).own.push(result);
  for (const { case: testCase, routing } of results.filter(isRouted)) {
    const { expect, weight = 1 } = testCase;
    const { chosen } = routing;
    if (expect.kind === 'skill' && chosen !== null && isExpected(testCase, chosen)) {
      rowOf(chosen).right += weight;
      continue;
    }
    if (expect.kind === 'skill') rowOf(expect.name).lost += weight;
    // "Not this skill" says nothing about whichever other skill took the request.
    if (chosen !== null && (expect.kind !== 'other' || chosen === testCase.skill))
      rowOf(chosen).taken += weight;
  }
  rows.delete(UNLISTED);
  return [...rows]
    .map(([name, { own, right, taken, lost }]) => ({
      name,
      ...tallyOf(own),
      ...accuracyOf(right, taken, lost),
    }))
    .sort(byName);
}

function accuracyOf(truePositives: number, falsePositives: number, falseNegatives: number): Accuracy {
  const precision = ratio(truePositives, truePositives + falsePositives);
  const recall = ratio(truePositives, truePositives + falseNegatives);
  return { truePositives, falsePositives, falseNegatives, precision, recall };
}

function successOf(results: readonly CaseResult[]): Rate {
  return rateOf(results.filter(isDecided).map(({ status }) => status === 'passed'));
}

function rateOf(verdicts: readonly boolean[]): Rate {
  const passed = verdicts.filter(Boolean).length;
  return { passed, total: verdicts.length, rate: ratio(passed, verdicts.length) };
}

function gainOf(results: readonly CaseResult[]): Gain | null {
  const gains = results.flatMap(({ gain }) => gain ?? []);
  if (gains.length === 0) return null;
  return {
    withSkill: sumOf(gains, (gain) => gain.withSkill) / gains.length,
    withoutSkill: sumOf(gains, (gain) => gain.withoutSkill) / gains.length,
  };
}

function agreementOf(results: readonly CaseResult[]): Metrics['agreement'] {
  const { passed, total } = rateOf(
    results.flatMap(({ routing }) =>
      routing?.simulated === undefined ? [] : routing.choices.map((choice) => choice === routing.simulated),
    ),
  );
  return total > 0 ? { agreed: passed, compared: total } : null;
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}
