import * as l10n from '@vscode/l10n';
import type { JsonObject } from '../formats/node';
import type { Skill } from '../skill/skill';
import { messageOf } from '../base/faults';
import { describeProblems, problemsAgainst } from './contract';
import { resultOfScript, startScript, type ScriptContext } from './entry-script';
import { describeFailure, type ScriptResult } from './envelope';
import { SkillFault } from './faults';
import { runWorkflow } from './workflow';

export interface ScriptStep {
  /** The skill's name; in a workflow, after the ids of the steps that lead to it. */
  readonly name: string;
  readonly input?: JsonObject;
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode?: number;
  /** The `code`, `error.code` or `status` of the printed result. */
  readonly resultCode?: string;
  /** Absent for a test runner, and in a run saved by the first release. */
  readonly status?: 'passed' | 'failed' | 'errored';
  /** Why it did not pass. */
  readonly message?: string;
  /** False when no script of its own ran, as when its contract refused the input. */
  readonly isStarted?: boolean;
  readonly durationMs: number;
}

export interface CallContext extends ScriptContext {
  readonly onStep?: (step: ScriptStep) => void;
}

type MutableStep = { -readonly [Key in keyof ScriptStep]: ScriptStep[Key] };

/** One call of a skill as its agent would make it, with all the steps that it leads to. */
export class SkillCall {
  /** The name of the innermost workflow step that did not succeed. */
  failedStep: string | undefined;

  constructor(private readonly context: CallContext) {}

  /** Throws `SkillFault` for the skill's own fault, `UserError` for any other. */
  run(skill: Skill, input: JsonObject): Promise<ScriptResult> {
    return this.traced(skill, () => input, [], skill.name);
  }

  private async traced(
    skill: Skill,
    inputOf: () => JsonObject,
    callers: readonly Skill[],
    name: string,
  ): Promise<ScriptResult> {
    const step: MutableStep = { name, stdout: '', stderr: '', durationMs: 0, isStarted: false };
    try {
      step.input = inputOf();
      const result = await this.checked(skill, step.input, callers, step);
      step.status = result.isSuccess ? 'passed' : 'failed';
      step.message = result.isSuccess ? undefined : describeFailure(result);
      return result;
    } catch (error) {
      step.status = error instanceof SkillFault ? 'failed' : 'errored';
      step.message = messageOf(error).trim();
      throw error;
    } finally {
      const isFailedStep = callers.length > 0 && step.status !== 'passed' && this.failedStep === undefined;
      if (isFailedStep) this.failedStep = name;
      if (step.isStarted || isFailedStep) this.context.onStep?.(step);
    }
  }

  private async checked(
    skill: Skill,
    input: JsonObject,
    callers: readonly Skill[],
    step: MutableStep,
  ): Promise<ScriptResult> {
    const refusal = describeProblems(problemsAgainst(skill, 'parameters', input));
    if (refusal) {
      throw new SkillFault(
        l10n.t('The input breaks the contract of "{0}", so it was not started. {1}', skill.name, refusal),
      );
    }
    const prefix = callers.length > 0 ? `${step.name} › ` : '';
    const result = skill.workflow
      ? await runWorkflow(this.context.registry, skill, input, callers, (callee, inputOf, label) =>
          this.traced(callee, inputOf, [...callers, skill], prefix + label),
        )
      : await this.runScript(skill, input, step);
    const broken = result.isSuccess && describeProblems(problemsAgainst(skill, 'output', result.data));
    if (broken)
      throw new SkillFault(l10n.t('The result breaks the output_schema of "{0}". {1}', skill.name, broken));
    return result;
  }

  private async runScript(skill: Skill, input: JsonObject, step: MutableStep): Promise<ScriptResult> {
    const run = await startScript(this.context, skill, input);
    const { stdout, stderr, exitCode, durationMs } = run;
    Object.assign(step, { stdout, stderr, exitCode, durationMs, isStarted: true });
    const result = resultOfScript(run);
    step.resultCode = result.code;
    return result;
  }
}
