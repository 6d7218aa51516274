import type { HostLabel } from '../../api/catalog';
import type { IntentsPlan } from '../../api/intents';
import type { Routed, Transcript } from '../../api/route';
import type { RouteCandidate, HostId, JsonObject, Stage, Strategy } from '../../api/types';
import type { CheckedEdit } from './edits';
import { notification, request, type WithUri } from './message';

export interface RouteQuestion {
  readonly query: string;
  /** Earlier turns, as typed. */
  readonly history: string;
  readonly host?: HostId;
  readonly strategy: Strategy;
}

export interface SkillLink {
  readonly name: string;
  readonly uri: string;
}

export type DecisionView =
  | ({ readonly kind: 'skill' } & SkillLink)
  | { readonly kind: 'none' }
  | { readonly kind: 'unknown'; readonly name: string };

export interface RouteView extends Omit<
  Routed,
  'decision' | 'candidates' | 'removed' | 'tally' | 'transcriptsOfAllRuns'
> {
  /** Not sent, as each holds a whole listing. */
  readonly transcriptsOfAllRuns: undefined;
  readonly decision: DecisionView;
  readonly candidates: readonly WithUri<RouteCandidate>[];
  /** `skills` holds only the first of `count`. */
  readonly removed: readonly {
    readonly stage: Stage;
    readonly count: number;
    readonly skills: readonly (SkillLink & { readonly reason: string })[];
  }[];
  readonly tally: readonly (Omit<Routed['tally'][number], 'decision'> & { decision: DecisionView })[];
}

export interface RouteFailure {
  readonly failure: string;
  readonly transcripts: readonly Transcript[];
}

export interface RoutingSetup {
  readonly hosts: readonly HostLabel[];
  readonly defaultHost: HostId;
  readonly skillCount: number;
  readonly usesEmbeddings: boolean;
  /** Set when a real agent decides, which leaves no host or strategy to choose. */
  readonly agentHost?: HostId;
}

export const readRoutingSetup = request<null, RoutingSetup>('readRoutingSetup');

/** Answers at once, unless asked to wait for an embedding model. */
export const estimateRoute = request<RouteQuestion & { withEmbeddings?: boolean }, RouteView>(
  'estimateRoute',
);

export const routeWithModel = request<RouteQuestion & { runs: number }, RouteView | RouteFailure>(
  'routeWithModel',
);

/** Has the model write the request's intent, which later estimates use. */
export const restateRequest = request<RouteQuestion, void>('restateRequest');

export const planTestIntents = request<null, IntentsPlan>('planTestIntents');

/** For every test query. Gives the path of the project's file, if they were saved there. */
export const writeTestIntents = request<{ readonly save: boolean }, { written: number; file?: string }>(
  'writeTestIntents',
);

/** Changes when a model would be shown something else, and not with a skill's body or tests. */
export const readListingDigest = request<RouteQuestion, string>('readListingDigest');

/** How many runs of `routeWithModel` have finished. */
export const routeProgress = notification<number>('routeProgress');

export interface NewRoutingCase extends Pick<RouteQuestion, 'query' | 'history'> {
  /** Null for no skill. */
  readonly expectedUri: string | null;
  readonly arguments?: JsonObject;
}

/** With a warning for each test that cannot pass together with the new one. */
export const addRoutingCase = request<NewRoutingCase, CheckedEdit>('addRoutingCase');
