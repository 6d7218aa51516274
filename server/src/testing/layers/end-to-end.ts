import { needsModel, needsTrust, type Attempt } from '../attempt';
import type { EndToEndCase } from '../../skill/tests/case';
import type { Outcome } from '../result';
import { argumentFault, decide } from './decide';
import { testFinalAnswer } from './final-answer';
import { misrouted } from './misroute';
import { testScript } from './script';
import { failIfUnloadable } from './unloadable';

/** Request, choice, arguments, script, result, and the answer if the case asks. It runs once, as a script may have effects. */
export async function testEndToEnd(attempt: Attempt, testCase: EndToEndCase): Promise<Outcome> {
  const { engines, options } = attempt.context;
  if (!engines.chat) return needsModel();
  if (!options.scripts) return needsTrust();
  const unloadable = failIfUnloadable(attempt, attempt.skill);
  if (unloadable) return unloadable;
  const decided = await decide(attempt, testCase, 0, true);
  const { choice } = decided;
  const isRouted = choice === testCase.skill;
  const fault = isRouted
    ? argumentFault(decided, testCase)
    : misrouted(attempt, { kind: 'skill', name: testCase.skill }, choice, '');
  const input = decided.arguments?.values ?? {};
  const called = fault ?? (await testScript(attempt, input, testCase));
  const answered =
    called.status === 'passed' && (await testFinalAnswer(attempt, engines.chat, testCase, input));
  const outcome = answered || called;
  return {
    ...outcome,
    tally: { right: Number(outcome.status === 'passed'), runs: 1 },
    routing: {
      choices: [choice],
      chosen: choice,
      areArgumentsRight: isRouted && decided.arguments ? !fault : undefined,
    },
  };
}
