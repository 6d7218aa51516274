import type { HostId, RunOptions, Shard, Strategy } from '../../api/types';
import { enginesFrom, type ModelOptions } from '../model-options';
import { scriptSettingsFrom, type ScriptFlags } from '../script-options';

export type FileFormat = 'json' | 'junit' | 'html';

export interface TestFlags extends ModelOptions, ScriptFlags, Partial<Record<FileFormat, string>> {
  readonly skill?: readonly string[];
  readonly kind?: readonly string[];
  readonly grep?: string;
  readonly shard?: Shard;
  readonly list?: boolean;
  readonly format: 'text' | FileFormat;
  readonly verbose?: boolean;
  readonly against?: string;
  readonly minPrecision?: number;
  readonly minRecall?: number;
  readonly trustEstimate?: boolean;
  readonly confirmDoubts?: boolean;
  readonly intents?: boolean;
  readonly host?: HostId;
  readonly strategy: Strategy;
  readonly runs: number;
  readonly threshold: number;
  readonly concurrency: number;
  readonly cache: boolean;
  readonly alsoWithoutSkill?: boolean;
  readonly scripts: boolean;
  readonly judgeModel?: string;
  readonly evalAgent?: readonly string[];
  readonly evalTimeout: number;
  readonly maxTurns: number;
  readonly allowNetwork?: boolean;
}

export async function runOptionsFrom(flags: TestFlags): Promise<RunOptions> {
  const { host, strategy, runs, threshold, concurrency, alsoWithoutSkill } = flags;
  const { evalTimeout, maxTurns, allowNetwork = false } = flags;
  return {
    engines: await enginesFrom(flags),
    cache: flags.cache ? 'use' : 'bypass',
    scripts: flags.scripts ? scriptSettingsFrom(flags) : undefined,
    host,
    strategy,
    runs,
    threshold,
    concurrency,
    // A gate asks for the estimate's figures as they are.
    trustEstimate: flags.trustEstimate || (flags.minPrecision ?? flags.minRecall) !== undefined,
    alsoWithoutSkill,
    evalLimits: { timeoutSeconds: evalTimeout, maxTurns, allowNetwork },
  };
}
