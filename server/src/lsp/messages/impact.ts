import type { ImpactBaseline, QueryMove } from '../../api/impact';
import { request, type WithUri } from './message';

export type { ImpactBaseline };

export const SHOW_IMPACT_COMMAND = 'skilldesk.showImpact';

/** Its line counts from 0. */
export type MovedQuery = WithUri<QueryMove>;

export const movedQueries = request<{ readonly uri: string }, MovedQuery[]>('movedQueries');
