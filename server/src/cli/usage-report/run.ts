import os from 'node:os';
import path from 'node:path';
import { usage } from '../../api/usage';
import { cacheFolder } from '../../base/cache';
import { select } from '../selection';
import { print } from '../terminal';
import { usageText } from './text';

export interface UsageFlags {
  readonly logs?: readonly string[];
  readonly since?: Date;
  readonly all?: boolean;
  readonly format: 'text' | 'json';
}

export async function printUsage(paths: readonly string[], flags: UsageFlags): Promise<void> {
  const report = await usage(select(paths), {
    logs: flags.logs?.map((log) => path.resolve(log)),
    since: flags.since,
    all: flags.all,
    now: new Date(),
    home: os.homedir(),
    claudeHome: process.env.CLAUDE_CONFIG_DIR,
    codexHome: process.env.CODEX_HOME,
    cacheFolder: path.join(cacheFolder(), 'usage'),
  });
  print(flags.format === 'json' ? JSON.stringify(report, null, 2) : usageText(report));
}
