import { check } from '../../api/check';
import type { HostId } from '../../api/types';
import { embedderFrom, type EmbeddingOptions } from '../model-options';
import { displayPath, select } from '../selection';
import { EXIT, fail, print } from '../terminal';
import { githubAnnotations } from './github';
import { jsonReport } from './json';
import { sarifReport } from './sarif';
import { textReport } from './text';

const FORMATS = { text: textReport, json: jsonReport, sarif: sarifReport, github: githubAnnotations };

export interface CheckFlags extends EmbeddingOptions {
  readonly against?: string;
  readonly host?: HostId;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly format: keyof typeof FORMATS;
}

export async function runCheck(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const { against, host, quiet, format } = flags;
  const open = (): ReturnType<typeof select> => select(paths, { hosts: host && [host] });
  const fixing = flags.fix ? (await import('../../api/fix')).fixOnDisk(open()) : undefined;
  const countFixable = format === 'text' && !fixing;
  const result = await check(open(), { against, quiet, countFixable, embedder: await embedderFrom(flags) });
  print(FORMATS[format]({ ...result, fixedFiles: fixing?.fixed }));
  process.exitCode = result.findings.some(({ severity }) => severity === 'error') ? EXIT.failed : EXIT.passed;
  for (const { file, reason } of fixing?.failures ?? [])
    fail(`Could not write ${displayPath(file)}, so it is unchanged. ${reason}`);
}
