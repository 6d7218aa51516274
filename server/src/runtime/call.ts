import * as l10n from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject } from '../formats/node';
import { policyOf } from '../skill/policy';
import type { Skill } from '../skill/skill';
import { messageOf } from '../base/faults';
import { ownTurn } from '../base/time-slice';
import { describeProblems, prepareInput, problemsAgainst } from './contract';
import { resultOfScript, startScript, type ScriptContext } from './entry-script';
import { describeFailure, type ScriptResult } from './envelope';
import { errorOfResult, errorOfThrown, type CallError } from './errors';
import { SkillFault } from './faults';
import { withinLimits } from './limits';
import type { CallSession } from './session';
import { runWorkflow, type Resolve } from './workflow';

const FIRST_RETRY_DELAY_MS = 100;
const MAX_RETRY_DELAY_MS = 5000;

export const DEFAULT_TIMEOUT_SECONDS = 30;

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
  /** Why it did not pass, or that its result was cached. */
  readonly message?: string;
  /** False when no script of its own ran, as when its contract refused the input. */
  readonly isStarted?: boolean;
  readonly durationMs: number;
}

interface CallContext extends ScriptContext {
  readonly session: CallSession;
  readonly resolve: Resolve;
  readonly onStep: (step: ScriptStep) => void;
}

/** How a call ended: with a result, which may report a failure, or with what was thrown. */
export interface CallOutcome {
  /** After conversion and defaults. Absent when the input was refused. */
  readonly input?: JsonObject;
  readonly result?: ScriptResult;
  /** A `SkillFault` for the skill's own fault, a `UserError` for any other. */
  readonly thrown?: unknown;
  /** Absent on success. */
  readonly error?: CallError;
  /** The name of the innermost workflow step that did not succeed. */
  readonly failedStep?: string;
  readonly isCached?: true;
  /** The skill that answered in place of the one called. */
  readonly fallback?: string;
}

interface Call {
  readonly skill: Skill;
  /** May throw, which is then this call's failure. */
  readonly inputOf: () => JsonObject;
  readonly name: string;
  /** The workflows that wait for this call, outermost first. */
  readonly callers: readonly Skill[];
  /** The skills that have failed, and that this one stands in for. */
  readonly replaced: readonly Skill[];
}

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/** Calls a skill as its agent would, with all the steps that it leads to. Rejects only once cancelled. */
export function callSkill(context: CallContext, skill: Skill, input: JsonObject): Promise<CallOutcome> {
  return withFallback(context, { skill, inputOf: () => input, name: skill.name, callers: [], replaced: [] });
}

async function withFallback(context: CallContext, call: Call): Promise<CallOutcome> {
  const outcome = await withRetries(context, call);
  const { input, error, thrown } = outcome;
  const named = policyOf(call.skill).fallback;
  // A fallback would hide bad input, or a machine that is not set up.
  if (!named || !error || !input || (thrown && !(thrown instanceof SkillFault) && !error.retryable))
    return outcome;
  const skill = context.resolve(named.text, call.skill);
  const replaced = [...call.replaced, call.skill];
  if (!skill?.enabled || replaced.some(({ name }) => name === skill.name)) return outcome;
  const name = l10n.t('{0}, fallback {1}', call.name, skill.name);
  const other = await withFallback(context, { ...call, skill, name, replaced, inputOf: () => input });
  return other.error ? outcome : { ...other, input, fallback: other.fallback ?? skill.name };
}

async function withRetries(context: CallContext, call: Call): Promise<CallOutcome> {
  const { retries = 0 } = policyOf(call.skill);
  let outcome = await attempt(context, call);
  for (let retry = 1; retry <= retries && outcome.error?.retryable; retry++) {
    const delay = Math.min(FIRST_RETRY_DELAY_MS * 2 ** (retry - 1), MAX_RETRY_DELAY_MS);
    if ((outcome.error.retryAfterMs ?? 0) > delay) break;
    await sleep(delay, undefined, { signal: context.signal });
    outcome = await attempt(context, { ...call, name: l10n.t('{0}, retry {1}', call.name, retry) });
  }
  return outcome;
}

async function attempt(context: CallContext, call: Call): Promise<CallOutcome> {
  const { name, callers, replaced } = call;
  const step: Mutable<ScriptStep> = { name, stdout: '', stderr: '', durationMs: 0, isStarted: false };
  const outcome: Mutable<CallOutcome> = {};
  try {
    const result = (outcome.result = await checkedResult(context, call, step, outcome));
    step.status = result.isSuccess ? 'passed' : 'failed';
    if (!result.isSuccess) [outcome.error, step.message] = [errorOfResult(result), describeFailure(result)];
    else if (outcome.isCached) step.message = l10n.t('The result came from the cache.');
  } catch (thrown) {
    context.signal?.throwIfAborted();
    step.status = thrown instanceof SkillFault ? 'failed' : 'errored';
    step.message = messageOf(thrown).trim();
    [outcome.thrown, outcome.error] = [thrown, errorOfThrown(thrown)];
  }
  const isInnermostFailure = outcome.error && outcome.failedStep === undefined;
  if (isInnermostFailure && callers.length > 0) outcome.failedStep = name;
  if (step.isStarted || outcome.isCached || (isInnermostFailure && callers.length + replaced.length > 0))
    context.onStep(step);
  return outcome;
}

/** Fills in `step` and `outcome` as it goes, so that they keep what came before an error. */
async function checkedResult(
  context: CallContext,
  call: Call,
  step: Mutable<ScriptStep>,
  outcome: Mutable<CallOutcome>,
): Promise<ScriptResult> {
  const { skill, replaced, callers } = call;
  const { input, problems } = prepareInput(skill, call.inputOf());
  step.input = input;
  if (problems.length > 0) {
    const refusal = describeProblems(problems);
    throw new SkillFault(
      l10n.t('The input breaks the contract of "{0}", so it was not started. {1}', skill.name, refusal),
      'invalid_input',
    );
  }
  outcome.input = input;
  const cached = context.session.recall(skill, input);
  if (cached) outcome.isCached = true;
  const work = (): Promise<ScriptResult> =>
    skill.workflow ? runSteps(context, call, input, outcome) : runScript(context, skill, input, step);
  // A workflow that calls itself is refused, and must not first wait for its own slot.
  const result =
    cached ?? (await (callers.includes(skill) ? work() : withinLimits(skill, input, context, work)));
  // The caller relies on the output of the skill that it asked for, whichever answers.
  for (const owner of result.isSuccess ? [skill, ...replaced] : []) {
    const broken = describeProblems(problemsAgainst(owner, 'output', result.data));
    if (!broken) continue;
    throw new SkillFault(
      l10n.t('The result breaks the output_schema of "{0}". {1}', owner.name, broken),
      'invalid_output',
    );
  }
  if (!cached) context.session.remember(skill, input, result);
  return result;
}

function runSteps(
  context: CallContext,
  { skill, callers, name }: Call,
  input: JsonObject,
  outcome: Mutable<CallOutcome>,
): Promise<ScriptResult> {
  const prefix = name === skill.name && callers.length === 0 ? '' : `${name} › `;
  return runWorkflow(context, skill, input, callers, async (callee, inputOf, label) => {
    const inner = {
      skill: callee,
      inputOf,
      name: prefix + label,
      callers: [...callers, skill],
      replaced: [],
    };
    const { result, thrown, failedStep } = await withFallback(context, inner);
    outcome.failedStep = failedStep;
    if (!result) throw thrown;
    return result;
  });
}

async function runScript(
  context: CallContext,
  skill: Skill,
  input: JsonObject,
  step: Mutable<ScriptStep>,
): Promise<ScriptResult> {
  // Starting a process blocks for some milliseconds.
  await ownTurn();
  const run = await startScript(context, skill, input);
  const { stdout, stderr, exitCode, durationMs } = run;
  Object.assign(step, { stdout, stderr, exitCode, durationMs, isStarted: true });
  const result = resultOfScript(run);
  step.resultCode = result.code;
  return result;
}

/** The message, with the workflow step that it is about. */
export function aboutFailedStep({ failedStep, thrown }: CallOutcome, message: string): string {
  if (failedStep === undefined) return message;
  return !thrown || thrown instanceof SkillFault
    ? l10n.t('Step "{0}" failed. {1}', failedStep, message)
    : l10n.t('Step "{0}" could not run. {1}', failedStep, message);
}
