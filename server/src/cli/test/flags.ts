import path from 'node:path';
import type { HostId, RunOptions, Shard, Strategy } from '../../api/types';
import { enginesFrom, type ModelOptions } from '../model-options';

export type FileFormat = 'json' | 'junit' | 'html';

export interface TestFlags extends ModelOptions, Partial<Record<FileFormat, string>> {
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
  readonly host?: HostId;
  readonly strategy: Strategy;
  readonly runs: number;
  readonly threshold: number;
  readonly concurrency: number;
  readonly cache: boolean;
  readonly alsoWithoutSkill?: boolean;
  readonly scripts: boolean;
  readonly python?: string;
  readonly node?: string;
  readonly passEnv?: readonly string[];
  readonly judgeModel?: string;
}

export async function runOptionsFrom(flags: TestFlags): Promise<RunOptions> {
  const { host, strategy, runs, threshold, concurrency, alsoWithoutSkill, passEnv } = flags;
  return {
    engines: await enginesFrom(flags),
    cache: flags.cache ? 'use' : 'bypass',
    scripts: flags.scripts
      ? { python: program(flags.python), node: program(flags.node), passEnv }
      : undefined,
    host,
    strategy,
    runs,
    threshold,
    concurrency,
    alsoWithoutSkill,
  };
}

/** A bare name is looked up on the PATH; anything else is a path from the current folder. */
function program(written: string | undefined): string | undefined {
  return written && written !== path.basename(written) ? path.resolve(written) : written;
}
