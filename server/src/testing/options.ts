import type { HostId } from '../hosts/ids';
import type { ChatModel } from '../models/chat';
import type { Strategy } from '../routing/types';
import type { TestCase } from './case';
import type { CaseResult } from './result';
import type { ScriptSettings } from './scripts/environment';

export const DEFAULT_RUNS = 3;
export const DEFAULT_THRESHOLD = 0.5;
export const DEFAULT_CONCURRENCY = 4;

export interface RunOptions {
  /** Without one, routing is estimated offline, and end-to-end cases and evals are skipped. */
  readonly model?: ChatModel;
  /** Grades evals; by default `model`. */
  readonly judge?: ChatModel;
  /** Without it, replies are neither read from the cache nor kept. */
  readonly cache?: 'use' | 'bypass';
  /** Absent where the workspace is not trusted: then no script starts, and those cases are skipped. */
  readonly scripts?: ScriptSettings;
  readonly host?: HostId;
  readonly strategy?: Strategy;
  /** How often a model is asked about each routing case. */
  readonly runs?: number;
  /** The share of those runs from which a request counts as going to a skill. */
  readonly threshold?: number;
  readonly concurrency?: number;
  readonly alsoWithoutSkill?: boolean;
  readonly signal?: AbortSignal;
  readonly onStart?: (testCase: TestCase) => void;
  /** Called once for every case, and for each unit test that only its runner knew of. */
  readonly onResult?: (result: CaseResult) => void;
}
