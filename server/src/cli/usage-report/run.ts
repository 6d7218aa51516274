import path from 'node:path';
import { modelAgreement } from '../../api/usage/agreement';
import { readLogs } from '../../api/usage/read';
import { replayAgainst } from '../../api/usage/replay';
import { usage } from '../../api/usage/report';
import { logPlaces } from '../../base/log-places';
import { enginesFrom, type ModelOptions } from '../model-options';
import { select } from '../selection';
import { EXIT, print } from '../terminal';
import { usageText } from './text';

export interface UsageFlags extends ModelOptions {
  readonly logs?: readonly string[];
  readonly since?: Date;
  readonly all?: boolean;
  readonly against?: string;
  readonly askModel?: boolean;
  readonly format: 'text' | 'json';
}

/** Gives the exit code. */
export async function printUsage(paths: readonly string[], flags: UsageFlags): Promise<number> {
  const { since, all, against } = flags;
  // A model that the environment names is no request to send it what people typed.
  const engines = flags.askModel ? await enginesFrom(flags) : undefined;
  const project = select(paths);
  const logs = flags.logs?.map((log) => path.resolve(log));
  const reading = await readLogs(project, { ...logPlaces(), logs, since, all, now: new Date() });
  const report = {
    ...(await usage(project, reading)),
    replay:
      against === undefined ? undefined : { against, ...(await replayAgainst(project, reading, against)) },
    modelAgreement: engines && (await modelAgreement(project, reading, { engines })),
  };
  print(flags.format === 'json' ? JSON.stringify(report, null, 2) : usageText(report));
  return report.modelAgreement?.failures.length ? EXIT.errored : EXIT.passed;
}
