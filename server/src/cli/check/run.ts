import { check, type CheckResult } from '../../api/check';
import type { HostId } from '../../api/types';
import { embedderFrom, type EmbeddingOptions } from '../model-options';
import { displayPath, select } from '../selection';
import { counted, EXIT, fail, print, printError } from '../terminal';
import { githubAnnotations } from './github';
import { jsonReport } from './json';
import { countOf } from './report';
import { sarifReport } from './sarif';
import { textReport } from './text';

const FORMATS = { text: textReport, json: jsonReport, sarif: sarifReport, github: githubAnnotations };

export interface CheckFlags extends EmbeddingOptions {
  readonly against?: string;
  readonly onlyNew?: boolean;
  readonly maxWarnings?: number;
  readonly failIfEmpty?: boolean;
  readonly host?: HostId;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly format: keyof typeof FORMATS;
}

export async function runCheck(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const { against, onlyNew, host, quiet, format } = flags;
  if (onlyNew && against === undefined)
    return fail('--only-new needs something to compare with. Add --against and a git ref, such as main.');
  const open = (): ReturnType<typeof select> => select(paths, { hosts: host && [host] });
  const fixing = flags.fix ? (await import('../../api/fix')).fixOnDisk(open()) : undefined;
  const countFixable = format === 'text' && !fixing;
  const result = await check(open(), {
    against,
    onlyNew,
    quiet,
    countFixable,
    embedder: await embedderFrom(flags),
  });
  print(FORMATS[format]({ ...result, onlyNew, fixedFiles: fixing?.fixed }));
  const missed = missedGate(result, flags);
  if (missed) printError(missed);
  process.exitCode = missed || countOf(result, 'error') > 0 ? EXIT.failed : EXIT.passed;
  for (const { file, reason } of fixing?.failures ?? [])
    fail(`Could not write ${displayPath(file)}, so it is unchanged. ${reason}`);
}

function missedGate(
  result: CheckResult,
  { maxWarnings = Infinity, failIfEmpty }: CheckFlags,
): string | undefined {
  const warnings = countOf(result, 'warning');
  if (warnings > maxWarnings)
    return `Found ${counted(warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`;
  return failIfEmpty && result.skills === 0 ? 'Found no skill, and --fail-if-empty needs one.' : undefined;
}
