import parse from 'semver/functions/parse';
import { groupBy } from '../base/group-by';
import type { LoggedCall } from './history';

const MAX_CHANCE = 0.05;
/** The normal deviate for that chance, and the calls per version from which it approximates the rank test. */
const MAX_DEVIATE = 1.96;
const MIN_TIMED_CALLS = 8;

export interface VersionUsage {
  readonly name: string;
  readonly version: string | null;
  readonly calls: number;
  readonly successRate: number;
  readonly errors: Readonly<Record<string, number>>;
  readonly latencyMs: { readonly median: number; readonly p95: number } | null;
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
      const percentile = (share: number): number => times[Math.ceil(share * times.length) - 1] ?? 0;
      const errors = [...groupBy(failuresOf(own), ({ errorCode }) => errorCode ?? '')];
      const before = groups[index - 1];
      return {
        ...{ name, version, calls: own.length },
        successRate: (own.length - failuresOf(own).length) / own.length,
        errors: Object.fromEntries(errors.map(([code, failed]) => [code, failed.length])),
        latencyMs: times.length > 0 ? { median: percentile(0.5), p95: percentile(0.95) } : null,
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

/** Fisher's exact test, two-sided. It works in logarithms, as a thousand calls overflow `beyondNoise`. */
function failuresDiffer(before: readonly LoggedCall[], after: readonly LoggedCall[]): boolean {
  const observed = failuresOf(after).length;
  const failures = failuresOf(before).length + observed;
  const logFactorials = [0];
  for (let n = 1; n <= before.length + after.length; n++)
    logFactorials.push((logFactorials[n - 1] ?? 0) + Math.log(n));
  const logChoose = (all: number, some: number): number =>
    (logFactorials[all] ?? 0) - (logFactorials[some] ?? Infinity) - (logFactorials[all - some] ?? Infinity);
  const chanceOf = (count: number): number =>
    Math.exp(
      logChoose(after.length, count) +
        logChoose(before.length, failures - count) -
        logChoose(before.length + after.length, failures),
    );
  const asRare = Array.from({ length: failures + 1 }, (_, count) => chanceOf(count)).filter(
    (chance) => chance <= chanceOf(observed) * (1 + 1e-7),
  );
  return asRare.reduce((total, chance) => total + chance, 0) <= MAX_CHANCE;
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
    Math.abs(slower - pairs / 2) > MAX_DEVIATE * Math.sqrt((pairs * (before.length + after.length + 1)) / 12)
  );
}
