import { request } from './message';

export const SHOW_IMPACT_COMMAND = 'skilldesk.showImpact';

/** A test query that the offline ranking sends elsewhere than at the last commit. Null is no skill. */
export interface MovedQuery {
  readonly caseId: string;
  readonly query: string;
  readonly from: string | null;
  readonly to: string | null;
  /** For its test case. */
  readonly effect: 'better' | 'worse' | 'same';
  /** Where the case is written; the line counts from 0. */
  readonly uri: string;
  readonly line: number;
}

export const movedQueries = request<{ readonly uri: string }, MovedQuery[]>('movedQueries');
