import type { TestCase } from '../../skill/tests/case';
import type { Status } from '../result';

// Plain data, as the command line prints it and the editor shows it.

export const CHANGES = [
  'regressed',
  'fixed',
  'noise',
  'undecided',
  'unmeasured',
  'new',
  'unchanged',
] as const;
export type Change = (typeof CHANGES)[number];

export interface Comparison {
  /** The git ref, or the saved run's file. */
  readonly baseline: string;
  /** The model or agent that routed, or else `offline` or `embeddings`. */
  readonly engines: { readonly before: string; readonly after: string };
  /** What else than the skills differs between the runs, such as "model a → b". */
  readonly setupChanges: readonly string[];
  readonly counts: Readonly<Record<Change, number>>;
  /** All but the unchanged ones. */
  readonly cases: readonly ComparedCase[];
  /** Over the cases that both runs have and could measure. A skill's own appear only when they changed. */
  readonly metrics: readonly ComparedMetric[];
  /** The skills that the baseline tests, and that are gone or have no cases today. Absent if there are none. */
  readonly removed?: readonly RemovedTests[];
}

export interface RemovedTests {
  readonly skill: string;
  /** How many it had. */
  readonly cases: number;
}

export interface ComparedCase extends Pick<TestCase, 'skill' | 'kind' | 'name' | 'file' | 'line'> {
  readonly change: Change;
  /** Why it is `unmeasured`. */
  readonly reason?: string;
  readonly before?: CaseVerdict;
  readonly after: CaseVerdict;
}

export interface CaseVerdict {
  readonly status: Status;
  readonly doubt?: boolean;
  readonly message: string;
  /** Where a model had a part: how many of its runs came out right. */
  readonly right?: number;
  readonly runs?: number;
}

export type MetricName =
  'passed' | 'precision' | 'recall' | 'arguments' | 'endToEnd' | 'evals' | 'latencyMs' | 'tokens';

export interface ComparedMetric {
  readonly name: MetricName;
  readonly skill?: string;
  /** Null when there was nothing to measure. */
  readonly before: number | null;
  readonly after: number | null;
  /** The two differ, but by no more than runs of one version do. */
  readonly isNoise: boolean;
}
