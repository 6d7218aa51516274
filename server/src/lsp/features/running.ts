import * as l10n from '@vscode/l10n';
import { addRunTest, caseOfCall } from '../../api/add-tests';
import { parseInput, runSkill, stringifyExact } from '../../api/run';
import { formOf, inputFromForm } from '../../api/run-form';
import { UserError } from '../../base/faults';
import * as messages from '../protocol';
import type { Session } from '../session';

export function registerRunning(session: Session): void {
  const { project } = session;

  session.answer(messages.readRunForm, ({ uri }) => {
    const skill = session.skillAt(uri);
    const { name, description, shape } = skill;
    if (shape !== 'instruction') return { name, description, fields: formOf(skill) };
    throw new UserError(
      l10n.t('"{0}" has no entry script, so there is nothing to run. Add main.py, main.js or main.sh.', name),
    );
  });

  session.answer(messages.callSkill, async ({ uri, typed }, signal) => {
    session.requireTrust();
    const skill = session.skillAt(uri);
    const input = typeof typed === 'string' ? parseInput(typed.trim() || '{}') : inputFromForm(skill, typed);
    const result = await runSkill(project, skill, input, { scripts: session.settings.scripts, signal });
    return {
      error: result.success ? undefined : result.error,
      printed: stringifyExact(result.printed, 2),
      fallback: result.fallback,
      latencyMs: result.latencyMs,
      steps: result.steps.map((step) => ({ ...step, input: stringifyExact(step.input) })),
      testCase: caseOfCall(input, result),
    };
  });

  session.answer(messages.addRunCase, ({ uri, testCase }) =>
    session.checkedEditOf([addRunTest(project, session.skillAt(uri), testCase)]),
  );
}
