import * as l10n from '@vscode/l10n';
import type { JsonObject } from '../../skill/data/node';
import { needsTrust, PASSED, type Attempt } from '../attempt';
import type { ScriptExpectation } from '../case';
import type { Outcome } from '../result';
import { callSkill } from '../scripts/call';
import type { ScriptResult } from '../scripts/envelope';
import { SkillFault } from '../scripts/faults';
import { compareSubset } from '../subset';

const DEFAULT_SCRIPT_TIMEOUT_SECONDS = 30;

export async function testScript(
  attempt: Attempt,
  input: JsonObject,
  { output, timeoutSeconds = DEFAULT_SCRIPT_TIMEOUT_SECONDS }: ScriptExpectation,
): Promise<Outcome> {
  const { registry, options } = attempt.context;
  const { scripts: settings, signal } = options;
  if (!settings) return needsTrust();
  try {
    const onStep = attempt.addStep.bind(attempt);
    return judgeResult(
      await callSkill({ registry, settings, timeoutSeconds, signal, onStep }, attempt.skill, input),
      output,
    );
  } catch (error) {
    if (error instanceof SkillFault) return { status: 'failed', message: error.message.trim() };
    throw error;
  }
}

function judgeResult(
  { printed, isSuccess, code, message }: ScriptResult,
  expected: JsonObject = {},
): Outcome {
  if (Object.keys(expected).length > 0) {
    const mismatch = compareSubset(expected, printed);
    return mismatch ? { status: 'failed', ...mismatch } : PASSED;
  }
  if (isSuccess) return PASSED;
  const said = [code, message].filter(Boolean).join(': ') || JSON.stringify(printed);
  return {
    status: 'failed',
    message: l10n.t('The script reported a failure ({0}). If that is right, expect it under "output".', said),
  };
}
