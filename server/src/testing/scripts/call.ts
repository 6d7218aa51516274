import * as l10n from '@vscode/l10n';
import type { Registry } from '../../registry/registry';
import type { Json, JsonObject } from '../../skill/data/node';
import { validateValue } from '../../skill/schema/validate';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../workspace/faults';
import { nameOf } from '../../workspace/paths';
import type { ScriptStep } from '../result';
import { openEnvelope, type ScriptResult } from './envelope';
import { scriptEnvironment, type ScriptSettings } from './environment';
import { checkEnvironment, describeStop, lastLineOf, SkillFault } from './faults';
import { interpreterFor } from './interpreter';
import { runProcess, type Finished } from './process';
import { runWorkflow } from './workflow';

export interface CallContext {
  readonly registry: Registry;
  readonly settings: ScriptSettings;
  /** For each script that is started. */
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  readonly onStep: (step: ScriptStep) => void;
}

/** Calls a skill as its agent would. Throws `SkillFault` for the skill's own fault, `UserError` for any other. */
export async function callSkill(
  context: CallContext,
  skill: Skill,
  input: JsonObject,
  callers: readonly Skill[] = [],
  label = skill.name,
): Promise<ScriptResult> {
  const inputProblems = problemsAgainst(skill, 'parameters', input);
  if (inputProblems) {
    throw new SkillFault(
      l10n.t('The input breaks the contract of "{0}", so it was not started. {1}', skill.name, inputProblems),
    );
  }
  const result = skill.workflow
    ? await runWorkflow(context.registry, skill, input, callers, (callee, values, step) =>
        callSkill(
          context,
          callee,
          values,
          [...callers, skill],
          callers.length > 0 ? `${label} › ${step}` : step,
        ),
      )
    : await runEntryScript(context, skill, input, label);
  const outputProblems = result.isSuccess && problemsAgainst(skill, 'output', result.data);
  if (outputProblems)
    throw new SkillFault(
      l10n.t('The result breaks the output_schema of "{0}". {1}', skill.name, outputProblems),
    );
  return result;
}

function problemsAgainst(skill: Skill, role: 'parameters' | 'output', value: Json): string | undefined {
  const contract = skill.contracts.find((candidate) => candidate.role === role);
  // Prose in place of a schema promises nothing, but a schema that is lost must not pass everything.
  if (!contract?.schema && (contract?.pointer || contract?.place === 'body')) {
    throw new UserError(
      l10n.t(
        'A contract of "{0}" cannot be read, so nothing can be checked against it. Fix it first.',
        skill.name,
      ),
    );
  }
  return (
    contract?.schema &&
    validateValue(contract.schema, value)
      .map(({ message }) => message)
      .join(' ')
  );
}

async function runEntryScript(
  context: CallContext,
  skill: Skill,
  input: JsonObject,
  label: string,
): Promise<ScriptResult> {
  const { settings, timeoutSeconds, signal } = context;
  const script = skill.entryScript;
  if (!script) {
    throw new UserError(
      l10n.t(
        '"{0}" has no entry script, so there is nothing to run. Add main.py, main.js or main.sh.',
        skill.name,
      ),
    );
  }
  const finished = await runProcess({
    program: interpreterFor(script, skill, settings),
    args: [script, JSON.stringify(input)],
    cwd: skill.folder,
    env: scriptEnvironment(settings),
    timeoutSeconds,
    signal,
  });
  const { stdout, stderr, exitCode, durationMs, stoppedBy } = finished;
  const result = parseResult(stdout);
  context.onStep({ name: label, input, stdout, stderr, exitCode, durationMs, resultCode: result?.code });
  if (stoppedBy) throw new SkillFault(describeStop(nameOf(script), stoppedBy, timeoutSeconds));
  if (result && (exitCode === 0 || !result.isSuccess)) return result;
  checkEnvironment(script, stderr);
  throw new SkillFault(describeMisbehaviour(nameOf(script), finished));
}

function parseResult(stdout: string): ScriptResult | undefined {
  try {
    return openEnvelope(JSON.parse(stdout) as Json);
  } catch {
    return undefined;
  }
}

function describeMisbehaviour(script: string, { exitCode, stdout, stderr }: Finished): string {
  if (exitCode === undefined) return l10n.t('{0} was ended by a signal. {1}', script, lastLineOf(stderr));
  if (exitCode !== 0)
    return l10n.t('{0} exited with code {1}. {2}', script, exitCode, lastLineOf(stderr || stdout));
  return stdout.trim() === ''
    ? l10n.t('{0} printed nothing. It must print one JSON result.', script)
    : l10n.t('{0} printed something other than one JSON result. Send logs to standard error.', script);
}
