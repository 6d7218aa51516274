import { sumOf } from '../../base/statistics';
import { isRoutingCase, type TestCase } from '../../skill/tests/case';
import { metricsOf, type Accuracy, type Metrics } from '../metrics';
import type { CaseResult, ModelCall } from '../result';
import type { ComparedMetric, MetricName } from './comparison';
import { beyondNoise, type RunCountPair } from './noise';
import { isComparable, type ResultPair } from './pairs';

/** `real` holds the cases whose own change is larger than noise. */
export function compareMetrics(all: readonly ResultPair[], real: ReadonlySet<ResultPair>): ComparedMetric[] {
  const matched = all.filter(isComparable);
  if (matched.length === 0) return [];
  const before = metricsOf(matched.map((one) => one.before));
  const after = metricsOf(matched.map((one) => one.after));
  const skills = [...new Set([...before.skills, ...after.skills].map(({ name }) => name))].sort();
  /** `hasMoved` tells whether the cases behind the figure moved by more than noise. */
  const compare = (
    name: MetricName,
    read: (metrics: Metrics) => number | null | undefined,
    hasMoved: () => boolean,
    skill?: string,
  ): ComparedMetric[] => {
    const [old, fresh] = [read(before) ?? null, read(after) ?? null];
    if (old === fresh && (old === null || skill !== undefined)) return [];
    return [{ name, skill, before: old, after: fresh, isNoise: old !== fresh && !hasMoved() }];
  };
  const among = (isBehind: (result: CaseResult) => boolean) => (): boolean => {
    const behind = matched.filter(({ before, after }) => isBehind(before) || isBehind(after));
    const pairs = behind.flatMap(({ pair }) => pair ?? []);
    return pairs.length === 0 || behind.some((one) => real.has(one)) || isBeyondNoise(pairs);
  };
  const accuracy = (skill?: string): ComparedMetric[] => {
    const of = (metrics: Metrics): Accuracy | undefined =>
      skill === undefined ? metrics : metrics.skills.find(({ name }) => name === skill);
    const isIt = (name: string | null): boolean => name !== null && name === (skill ?? name);
    const isChosen = ({ routing }: CaseResult): boolean => routing?.choices.some(isIt) ?? false;
    const isWanted = ({ case: one }: CaseResult): boolean =>
      isRoutingCase(one) && one.expect.kind === 'skill' && isIt(one.expect.name);
    return [
      ...compare('precision', (metrics) => of(metrics)?.precision, among(isChosen), skill),
      ...compare('recall', (metrics) => of(metrics)?.recall, among(isWanted), skill),
    ];
  };
  const amongKind = (kind: TestCase['kind']): (() => boolean) => among((one) => one.case.kind === kind);
  const amongFilled = among(({ routing }) => routing?.areArgumentsRight !== undefined);
  const amongAll = among(() => true);
  const latencyMoved = (): boolean => hasCostMoved(matched, (call) => call.latencyMs ?? 0);
  const tokensMoved = (): boolean =>
    hasCostMoved(matched, (call) => (call.inputTokens ?? 0) + (call.outputTokens ?? 0));
  return [
    ...compare('passed', ({ passed }) => passed, amongAll),
    ...accuracy(),
    ...compare('arguments', (metrics) => metrics.arguments.rate, amongFilled),
    ...compare('endToEnd', ({ endToEnd }) => endToEnd.rate, amongKind('e2e')),
    ...compare('evals', ({ evals }) => evals.rate, amongKind('eval')),
    ...compare('latencyMs', ({ latencyMs }) => latencyMs?.median, latencyMoved),
    ...compare('tokens', ({ tokens }) => tokens.input + tokens.output || null, tokensMoved),
    ...skills.flatMap(accuracy),
  ];
}

/** A sign test: each case votes for the run in which it cost less. */
function hasCostMoved(matched: readonly ResultPair[], costOf: (call: ModelCall) => number): boolean {
  const total = ({ trace }: CaseResult): number => sumOf(trace.calls ?? [], costOf);
  const votes = matched.map(({ before, after }) => ({
    before: { right: Number(total(before) < total(after)), runs: 1 },
    after: { right: Number(total(after) < total(before)), runs: 1 },
  }));
  return isBeyondNoise(votes);
}

function isBeyondNoise(pairs: readonly RunCountPair[]): boolean {
  return beyondNoise([pairs]).includes(true);
}
