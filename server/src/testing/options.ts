import type { HostId } from '../hosts/ids';
import { defaultHost } from '../catalog/catalog';
import type { Registry } from '../project/registry';
import { OFFLINE, type Engines } from '../engines/engines';
import type { TaskLimits } from '../engines/agents/tasks/ids';
import type { Intents } from '../engines/intents/store';
import type { Strategy } from '../engines/routing/types';
import type { TestCase } from '../skill/tests/case';
import { DEFAULT_RUNS, DEFAULT_THRESHOLD } from './defaults';
import type { CaseResult, RunSetup } from './result';
import type { ScriptSettings } from '../runtime/environment';

export interface RunOptions {
  /** Offline by default: routing is estimated, and end-to-end cases and evals are skipped. */
  readonly engines?: Engines;
  /** Without it, replies are neither read from the cache nor kept. */
  readonly cache?: 'use' | 'bypass';
  /** Absent where the workspace is not trusted: then no script starts, and those cases are skipped. */
  readonly scripts?: ScriptSettings;
  readonly host?: HostId;
  readonly strategy?: Strategy;
  /** How often a model is asked about each routing case, and an agent runs each eval. */
  readonly runs?: number;
  /** The share of those runs from which a request counts as going to a skill, and an eval as passed. */
  readonly threshold?: number;
  /** By default, an estimate uses those at hand, and a model's shortlist uses none. */
  readonly intents?: Intents;
  /** An offline miss fails, instead of being a doubt. */
  readonly trustEstimate?: boolean;
  readonly concurrency?: number;
  readonly alsoWithoutSkill?: boolean;
  /** For each run of an eval in a real agent. */
  readonly evalLimits?: TaskLimits;
  readonly signal?: AbortSignal;
  readonly onStart?: (testCase: TestCase) => void;
  /** Called once for every case, and for each unit test that only its runner knew of. */
  readonly onResult?: (result: CaseResult) => void;
}

export function setupOf(registry: Registry, options: RunOptions): RunSetup {
  const { router } = options.engines ?? OFFLINE;
  const { strategy = 'listing', runs = DEFAULT_RUNS, threshold = DEFAULT_THRESHOLD } = options;
  return {
    engine: router.engine,
    model: router.name,
    host: router.host ?? options.host ?? defaultHost(registry),
    strategy,
    runs,
    threshold,
  };
}
