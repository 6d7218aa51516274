import type { Turn } from '../../skill/tests/case';
import type { HostId } from '../../hosts/ids';
import type { Confidence } from '../../matching/confidence';
import type { RankingVerdict } from '../../matching/ranking';
import type { Intent } from '../intents/format';
import type { Exchange } from '../models/chat';
import type { JsonObject } from '../../formats/node';

export type { Confidence, Intent };

export const STRATEGIES = ['listing', 'shortlist', 'groups'] as const;
export type Strategy = (typeof STRATEGIES)[number];

export interface RouteRequest {
  readonly query: string;
  /** Earlier turns, oldest first. */
  readonly history?: readonly Turn[];
  /** Ranked along with the query. A model that chooses never sees it. */
  readonly intent?: Intent;
  /** By default `spec`, or `custom` where the skills target that. */
  readonly host?: HostId;
  readonly strategy?: Strategy;
  /** Counts repeats from 0. Run 0 keeps the host's order, and each later run has a fixed order of its own. */
  readonly run?: number;
  /** The query is a test, so an example with the same words is hidden from ranker and model. */
  readonly isTest?: boolean;
  /** Only this plugin is installed, so the skills of the others do not compete. */
  readonly plugin?: string;
  /** Saves the request that fills a contract. */
  readonly skipArguments?: boolean;
}

/** A skill as a result names it. `file` is its identity. */
export interface SkillRef {
  readonly name: string;
  readonly file: string;
}

export type Decision =
  | ({ readonly kind: 'skill' } & SkillRef)
  | { readonly kind: 'none' }
  /** The model named a skill that it was not offered, or the agent took one of its own. */
  | { readonly kind: 'unknown'; readonly name: string };

export interface RouteCandidate extends SkillRef {
  readonly score: number;
  /** The query's words that this skill matched. */
  readonly matchedWords: readonly string[];
  /** The query's words that this skill says it is not for. */
  readonly excludedWords: readonly string[];
}

export type Stage = 'disabled' | 'host' | 'needs' | 'shortlist' | 'group';

export interface Removal extends SkillRef {
  readonly stage: Stage;
  readonly reason: string;
}

export interface ArgumentProblem {
  /** Dotted for a nested value; empty for the arguments as a whole. */
  readonly path: string;
  /**
   * `ungrounded`: the value is nowhere in the conversation. It may still be right, and breaks no contract.
   * `unanswered`: the request for the arguments failed, so nothing is known of them.
   */
  readonly kind: 'missing' | 'type' | 'invalid' | 'ungrounded' | 'unanswered';
  readonly message: string;
}

/** Plain data, so that it can be stored and sent. */
export interface RouteResult {
  /** `offline` and `embeddings` are estimates. */
  readonly engine: 'offline' | 'embeddings' | 'model' | 'agent';
  /** The name of the model or agent. */
  readonly model?: string;
  readonly host: HostId;
  readonly strategy: Strategy;
  readonly decision: Decision;
  /** Where the chosen skill stood in the listing that the model saw, from 1. */
  readonly place?: number;
  /** Why, in the model's words. */
  readonly reason?: string;
  /** The best of the ranking, whichever engine decided. */
  readonly candidates: readonly RouteCandidate[];
  /** How clear the ranking is. */
  readonly verdict: RankingVerdict;
  /** How far to trust the ranking's first candidate, whichever engine decided. */
  readonly confidence: Confidence;
  /** The one that the ranking used. */
  readonly intent?: Intent;
  readonly removed: readonly Removal[];
  /** Only when a model chose a skill that has a contract. */
  readonly arguments?: { readonly values: JsonObject; readonly problems: readonly ArgumentProblem[] };
  readonly trace: readonly Exchange[];
  readonly latencyMs: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}
