import { isRoutingCase } from '../../skill/tests/case';
import { metricsOf, type Accuracy, type Metrics } from '../metrics';
import type { CaseResult, ModelCall } from '../result';
import type { ComparedMetric, MetricName } from './comparison';
import { beyondNoise, type RunCountPair } from './noise';
import { isComparable, type ResultPair } from './pairs';

interface MetricReader {
  readonly name: MetricName;
  readonly skill?: string;
  readonly read: (metrics: Metrics) => number | null | undefined;
  /** Whether the cases behind the figure moved by more than noise. */
  readonly hasMoved: () => boolean;
}

/** `real` holds the cases whose own change is larger than noise. */
export function compareMetrics(all: readonly ResultPair[], real: ReadonlySet<ResultPair>): ComparedMetric[] {
  const matched = all.filter(isComparable);
  if (matched.length === 0) return [];
  const before = metricsOf(matched.map((one) => one.before));
  const after = metricsOf(matched.map((one) => one.after));
  const skills = [...new Set([...before.skills, ...after.skills].map(({ name }) => name))].sort();
  return readersFor(matched, real, skills).flatMap(({ name, skill, read, hasMoved }) => {
    const [old, fresh] = [read(before) ?? null, read(after) ?? null];
    if (old === fresh && (old === null || skill !== undefined)) return [];
    return [{ name, skill, before: old, after: fresh, isNoise: old !== fresh && !hasMoved() }];
  });
}

function readersFor(
  matched: readonly ResultPair[],
  real: ReadonlySet<ResultPair>,
  skills: readonly string[],
): MetricReader[] {
  const among = (isBehind: (result: CaseResult) => boolean) => (): boolean => {
    const behind = matched.filter(({ before, after }) => isBehind(before) || isBehind(after));
    const pairs = behind.flatMap(({ pair }) => pair ?? []);
    return pairs.length === 0 || behind.some((one) => real.has(one)) || isBeyondNoise(pairs);
  };
  const accuracy = (skill?: string): MetricReader[] => {
    const of = (metrics: Metrics): Accuracy | undefined =>
      skill === undefined ? metrics : metrics.skills.find(({ name }) => name === skill);
    const isIt = (name: string | null): boolean => name !== null && name === (skill ?? name);
    const isChosen = ({ routing }: CaseResult): boolean => routing?.choices.some(isIt) ?? false;
    const isWanted = ({ case: one }: CaseResult): boolean =>
      isRoutingCase(one) && one.expect.kind === 'skill' && isIt(one.expect.name);
    return [
      { name: 'precision', skill, read: (metrics) => of(metrics)?.precision, hasMoved: among(isChosen) },
      { name: 'recall', skill, read: (metrics) => of(metrics)?.recall, hasMoved: among(isWanted) },
    ];
  };
  return [
    { name: 'passed', read: ({ passed }) => passed, hasMoved: among(() => true) },
    ...accuracy(),
    {
      name: 'arguments',
      read: (metrics) => metrics.arguments.rate,
      hasMoved: among(({ routing }) => routing?.areArgumentsRight !== undefined),
    },
    {
      name: 'endToEnd',
      read: ({ endToEnd }) => endToEnd.rate,
      hasMoved: among((one) => one.case.kind === 'e2e'),
    },
    { name: 'evals', read: ({ evals }) => evals.rate, hasMoved: among((one) => one.case.kind === 'eval') },
    {
      name: 'latencyMs',
      read: ({ latencyMs }) => latencyMs?.median,
      hasMoved: () => hasCostMoved(matched, (call) => call.latencyMs ?? 0),
    },
    {
      name: 'tokens',
      read: ({ tokens }) => tokens.input + tokens.output || null,
      hasMoved: () => hasCostMoved(matched, (call) => (call.inputTokens ?? 0) + (call.outputTokens ?? 0)),
    },
    ...skills.flatMap(accuracy),
  ];
}

/** A sign test: each case votes for the run in which it cost less. */
function hasCostMoved(matched: readonly ResultPair[], costOf: (call: ModelCall) => number): boolean {
  const total = ({ trace }: CaseResult): number =>
    (trace.calls ?? []).reduce((sum, call) => sum + costOf(call), 0);
  const votes = matched.map(({ before, after }) => ({
    before: { right: Number(total(before) < total(after)), runs: 1 },
    after: { right: Number(total(after) < total(before)), runs: 1 },
  }));
  return isBeyondNoise(votes);
}

function isBeyondNoise(pairs: readonly RunCountPair[]): boolean {
  return beyondNoise([pairs]).includes(true);
}
