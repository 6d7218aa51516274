import * as l10n from '@vscode/l10n';
import type { JsonObject } from '../../formats/node';
import { spellPath } from '../../formats/schema/pointer';
import type { Skill } from '../../skill/skill';
import { needsTrust, outcomeOfFault, PASSED, type Attempt } from '../attempt';
import type { ScriptExpectation } from '../../skill/tests/case';
import type { Outcome } from '../result';
import { aboutFailedStep, callSkill, DEFAULT_TIMEOUT_SECONDS } from '../../runtime/call';
import { CallSession } from '../../runtime/session';
import { describeProblems, problemsAgainst } from '../../runtime/contract';
import { describeFailure, type ScriptResult } from '../../runtime/envelope';
import { compareSubset } from '../subset';

export async function testScript(
  attempt: Attempt,
  input: JsonObject,
  { output, refused, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: ScriptExpectation,
): Promise<Outcome> {
  if (refused) return judgeRefusal(attempt.skill, input, refused);
  const { registry, options } = attempt.context;
  const { scripts: settings, signal } = options;
  if (!settings) return needsTrust();
  const onStep = attempt.addStep.bind(attempt);
  const resolve = registry.resolve.bind(registry);
  // A session of its own, so that no case passes on another's result.
  const context = { registry, settings, timeoutSeconds, signal, onStep, resolve, session: new CallSession() };
  const called = await callSkill(context, attempt.skill, input);
  attempt.printed = called.result?.printed;
  const outcome = called.result ? judgeResult(called.result, output) : outcomeOfFault(called.thrown);
  if (outcome.status !== 'passed') return { ...outcome, message: aboutFailedStep(called, outcome.message) };
  return called.fallback
    ? { ...outcome, message: l10n.t('The skill failed, and its fallback "{0}" answered.', called.fallback) }
    : outcome;
}

/** A reported failure passes only if the case expects one of its failure keys. */
function judgeResult(result: ScriptResult, expected: JsonObject = {}): Outcome {
  const { printed, isSuccess, failureKeys } = result;
  const mismatch = Object.keys(expected).length > 0 ? compareSubset(expected, printed) : undefined;
  if (!mismatch && (isSuccess || failureKeys.some((key) => Object.hasOwn(expected, key)))) return PASSED;
  if (mismatch && isSuccess) return { status: 'failed', ...mismatch };
  const advice =
    mismatch?.message ??
    l10n.t('If that is right, expect its "{0}" under "output".', failureKeys[0] ?? 'success');
  return { status: 'failed', message: `${describeFailure(result)} ${advice}`, diff: mismatch?.diff };
}

/** Asks the contract about the input as it is written. Nothing is started: such input may do harm. */
function judgeRefusal(skill: Skill, input: JsonObject, refused: true | string): Outcome {
  const problems = problemsAgainst(skill, 'parameters', input);
  const isAbout = (path: string): boolean =>
    refused === true || path === refused || path.startsWith(`${refused}.`) || path.startsWith(`${refused}[`);
  if (problems.some(({ path }) => isAbout(spellPath(path)))) return PASSED;
  const message =
    problems.length > 0
      ? l10n.t('The input was refused, but not for "{0}". {1}', refused, describeProblems(problems))
      : l10n.t(
          'The input should be refused, but no contract of "{0}" refuses it. Tighten the contract, or change the input.',
          skill.name,
        );
  return { status: 'failed', message };
}
