import type { HostId } from '../../hosts/ids';
import type { Query } from '../../matching/query';
import type { Ranker } from '../../matching/ranker';
import type { Similarity } from '../../matching/ranking';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import type { Chat, Exchange } from '../models/chat';
import type { RouteRequest, RouteResult } from './types';

/** What the ranking reads of a request. */
export type Ranked = Pick<RouteRequest, 'query' | 'intent'>;

/** Decides which skill a request goes to. */
export interface Router {
  /** For labelling results. */
  readonly engine: RouteResult['engine'];
  /** The name of the model or agent. */
  readonly name?: string;
  /** Overrides the request's host, as an agent can only route as itself. */
  readonly host?: HostId;
  /** The ranking alone decides, so the answer is quick and never varies. */
  readonly isEstimate: boolean;
  readonly fillsArguments: boolean;
  /** Rejects when the model or agent gives no answer, and with the signal's reason when cancelled. */
  route(registry: Registry, request: RouteRequest, options?: RouteOptions): Promise<RouteResult>;
  /** The most requests to a model or agent that one route makes, not counting retries. */
  countRequests(registry: Registry, request: Omit<RouteRequest, 'query'>): number;
  /** Fetches, in one batch, whatever ranking these queries needs. `route` does so for its own query. */
  prepare(ranker: Ranker<Skill>, requests: readonly Ranked[], signal?: AbortSignal): Promise<void>;
  /** What the ranker is given for a query that has been prepared. */
  rankInput(ranker: Ranker<Skill>, request: Ranked): { query: Query; similarity?: Similarity<Skill> };
  /** The same router with its chat model replaced, such as by a cached one. */
  withChat?(chat: Chat): Router;
}

export interface RouteOptions {
  readonly signal?: AbortSignal;
  /** Receives each exchange as it happens, so the caller still has them after a failure. */
  readonly trace?: Exchange[];
}
