import { text } from 'node:stream/consumers';
import { isSetupError, parseInput, replyOf, runSkill, stringifyExact } from '../api/run';
import { scriptSettingsFrom, type ScriptFlags } from './script-options';
import { select } from './selection';
import { EXIT, fail, print, printError } from './terminal';

export interface RunFlags extends ScriptFlags {
  readonly input: string;
  readonly timeout?: number;
  readonly format: 'text' | 'json';
}

/** Standard output is one JSON value, whatever becomes of the call. The scripts' logs go to standard error. */
export async function runNamedSkill(
  name: string,
  paths: readonly string[],
  flags: RunFlags,
): Promise<number> {
  const input = parseInput(flags.input === '-' ? await text(process.stdin) : flags.input);
  const result = await runSkill(select(paths), name, input, {
    scripts: { ...scriptSettingsFrom(flags), config: process.env },
    timeoutSeconds: flags.timeout,
  });
  for (const { stderr } of flags.format === 'text' ? result.steps : [])
    if (stderr.trim()) printError(stderr.replaceAll('\r\n', '\n').trimEnd());
  print(stringifyExact(flags.format === 'json' ? result : replyOf(result), 2));
  if (result.success) return EXIT.passed;
  fail(result.error.message);
  return isSetupError(result) ? EXIT.errored : EXIT.failed;
}
