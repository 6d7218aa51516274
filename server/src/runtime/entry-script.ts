import * as l10n from '@vscode/l10n';
import type { Registry } from '../project/registry';
import { parseExact, stringifyExact } from '../formats/exact';
import type { JsonObject } from '../formats/node';
import type { Skill } from '../skill/skill';
import { messageOf, UserError } from '../base/faults';
import { nameOf } from '../base/paths';
import { configurationOf } from './configuration';
import type { Program } from './dependencies';
import { openEnvelope, type ScriptResult } from './envelope';
import { scriptEnvironment, type ScriptSettings } from './environment';
import { causeOfCrash, describeStop, NotStarted, SkillFault } from './faults';
import { interpreterFor, runInterpreter } from './interpreter';
import { CLASS_RUNNER } from './python-class';
import { CLASS_SCRIPT } from '../skill/entry-script';
import type { ProcessResult } from '../base/process';
import { IS_WINDOWS } from '../base/programs';
import { jsonForGitBash } from './windows';

const TOO_LONG = /\b(E2BIG|ENAMETOOLONG)\b/;

export interface ScriptContext {
  readonly registry: Registry;
  readonly settings: ScriptSettings;
  /** For each script that is started. */
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

interface ScriptRun extends ProcessResult {
  readonly program: Program;
  readonly timeoutSeconds: number;
}

export async function startScript(
  { registry: { workspace }, settings, timeoutSeconds, signal }: ScriptContext,
  skill: Skill,
  input: JsonObject,
): Promise<ScriptRun> {
  const file = skill.entryScript;
  if (!file) {
    throw new UserError(
      skill.isLoose && skill.manifest
        ? l10n.t(
            '"{0}" has no script, so there is nothing to run. Add {1}.py, {1}.js or {1}.sh beside its definition.',
            skill.name,
            skill.folderName,
          )
        : l10n.t(
            '"{0}" has no entry script, so there is nothing to run. Add main.py, main.js or main.sh.',
            skill.name,
          ),
    );
  }
  const interpreter = interpreterFor(file, skill, settings);
  const configuration = configurationOf(skill, settings);
  const configured = configuration.flatMap(({ key, variable, value }) =>
    value ? [key, variable].map((name) => [name, value] as const) : [],
  );
  // The folder of a skill with a plain main.py may itself be called src, and the script may be in a copy.
  const isClass = file.endsWith(`${nameOf(skill.folder)}/${CLASS_SCRIPT}`);
  const json = stringifyExact(input);
  const finished = await runInterpreter(interpreter, {
    args: isClass
      ? ['-', file, json, JSON.stringify(configuration.map(({ variable }) => variable))]
      : [file, IS_WINDOWS && interpreter.language === 'bash' ? jsonForGitBash(json) : json],
    input: isClass ? CLASS_RUNNER : undefined,
    cwd: skill.folder,
    env: scriptEnvironment(settings, Object.fromEntries(configured)),
    timeoutSeconds,
    signal,
  }).catch((error: unknown) => {
    if (!TOO_LONG.test(messageOf(error))) throw error;
    throw new NotStarted(
      l10n.t(
        'The arguments are too long for a command line, so "{0}" was not started. Send less, or the path of a file.',
        skill.name,
      ),
      'invalid_input',
    );
  });
  return {
    ...finished,
    program: { workspace, skill, file, interpreter: interpreter.program },
    timeoutSeconds,
  };
}

/**
 * The one definition of how a script ended. A success exits with 0 and prints a result that reports no failure.
 * A reported failure prints one that does, with any exit code. All else is a crash, and throws.
 */
export function resultOfScript(run: ScriptRun): ScriptResult {
  const { program, stdout, stderr, exitCode, stoppedBy, timeoutSeconds } = run;
  const script = nameOf(program.file);
  if (stoppedBy)
    throw new SkillFault(
      describeStop(script, stoppedBy, timeoutSeconds),
      stoppedBy === 'timeout' ? 'timeout' : 'crashed',
    );
  if (exitCode === undefined)
    throw new SkillFault(l10n.t('{0} was ended by a signal. {1}', script, causeOfCrash(program, stderr)));
  const result = parseResult(stdout, exitCode);
  if (result && (exitCode === 0 || !result.isSuccess)) return result;
  const cause = causeOfCrash(program, stderr || stdout);
  if (exitCode !== 0) throw new SkillFault(l10n.t('{0} exited with code {1}. {2}', script, exitCode, cause));
  throw new SkillFault(
    stdout.trim() === ''
      ? l10n.t('{0} printed nothing. It must print one JSON result.', script)
      : l10n.t('{0} printed something other than one JSON result. Send logs to standard error.', script),
  );
}

function parseResult(stdout: string, exitCode: number): ScriptResult | undefined {
  try {
    return openEnvelope(parseExact(stdout), exitCode !== 0);
  } catch {
    return undefined;
  }
}
