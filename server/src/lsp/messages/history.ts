import type { RunPlan } from '../../api/tests';
import type { Comparison, Revision } from '../../api/types';
import { notification, request } from './message';

export type {
  ComparedCase,
  ComparedMetric,
  Comparison,
  MetricName,
  RemovedTests,
  Revision,
} from '../../api/types';

export interface ComparisonRequest {
  readonly baseline: { readonly ref: string } | { readonly savedRunUri: string };
  readonly withModel: boolean;
  /** By default, every case in the workspace. */
  readonly caseIds?: readonly string[];
}

/** Empty outside a git repository. */
export const listRevisions = request<null, Revision[]>('listRevisions');

/** How many model requests a comparison makes at most. */
export const planComparison = request<ComparisonRequest, RunPlan>('planComparison');
export const compareVersions = request<ComparisonRequest, Comparison>('compareVersions');
export const comparisonProgressed = notification<{ readonly done: number; readonly total: number }>(
  'comparisonProgressed',
);

/** The last finished run, as the text of a saved run, with paths from that folder; null before the first. */
export const readLastRun = request<{ readonly folderUri: string }, string | null>('readLastRun');
