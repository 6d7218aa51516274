import parse from 'semver/functions/parse';
import { groupBy } from '../base/group-by';
import { hypergeometric, percentilesOf, SIGNIFICANCE, sum, type Percentiles } from '../base/statistics';
import type { LoggedCall } from './history';

/** The z-score for `SIGNIFICANCE`, and the calls per version from which it approximates the rank test. */
const CRITICAL_Z = 1.96;
const MIN_TIMED_CALLS = 8;

export interface VersionUsage {
  readonly name: string;
  readonly version: string | null;
  readonly calls: number;
  readonly successRate: number;
  readonly errors: Readonly<Record<string, number>>;
  readonly latencyMs: Percentiles | null;
  /** Whether it differs from the version before it by more than noise. */
  readonly change?: {
    readonly from: string | null;
    readonly successRate: boolean;
    readonly latency: boolean;
  };
}

export function versionsOf(calls: readonly LoggedCall[]): VersionUsage[] {
  return [...groupBy(calls, ({ name }) => name)].flatMap(([name, ofSkill]) => {
    const groups = [...groupBy(ofSkill, ({ version }) => version)].sort(([a], [b]) =>
      compareVersions(a ?? '', b ?? ''),
    );
    return groups.map(([version, own], index) => {
      const times = latenciesOf(own);
      const errors = [...groupBy(failuresOf(own), ({ errorCode }) => errorCode ?? '')];
      const before = groups[index - 1];
      return {
        ...{ name, version, calls: own.length },
        successRate: (own.length - failuresOf(own).length) / own.length,
        errors: Object.fromEntries(errors.map(([code, failed]) => [code, failed.length])),
        latencyMs: percentilesOf(times),
        change: before && {
          from: before[0],
          successRate: failuresDiffer(before[1], own),
          latency: latenciesDiffer(latenciesOf(before[1]), times),
        },
      };
    });
  });
}

/** A pre-release comes before its release. A team's own agent may label versions in any way. */
function compareVersions(a: string, b: string): number {
  const [first, second] = [parse(a), parse(b)];
  return first && second ? first.compare(second) : a.localeCompare(b, 'en', { numeric: true });
}

function failuresOf(calls: readonly LoggedCall[]): LoggedCall[] {
  return calls.filter(({ errorCode }) => errorCode !== null);
}

function latenciesOf(calls: readonly LoggedCall[]): number[] {
  return calls.flatMap(({ latencyMs }) => latencyMs ?? []).sort((a, b) => a - b);
}

/** Fisher's exact test, two-sided. */
function failuresDiffer(before: readonly LoggedCall[], after: readonly LoggedCall[]): boolean {
  const observed = failuresOf(after).length;
  const distribution = hypergeometric(after.length, before.length, failuresOf(before).length + observed);
  const asRare = distribution.filter(
    (probability) => probability <= (distribution[observed] ?? 0) * (1 + 1e-7),
  );
  return sum(asRare) <= SIGNIFICANCE;
}

/** Mann and Whitney's rank test, on sorted times. */
function latenciesDiffer(before: readonly number[], after: readonly number[]): boolean {
  if (Math.min(before.length, after.length) < MIN_TIMED_CALLS) return false;
  let [below, atMost, slower] = [0, 0, 0];
  for (const time of after) {
    while ((before[below] ?? Infinity) < time) below++;
    while ((before[atMost] ?? Infinity) <= time && atMost < before.length) atMost++;
    slower += (below + atMost) / 2;
  }
  const pairs = before.length * after.length;
  return (
    Math.abs(slower - pairs / 2) > CRITICAL_Z * Math.sqrt((pairs * (before.length + after.length + 1)) / 12)
  );
}
