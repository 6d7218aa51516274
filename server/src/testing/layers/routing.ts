import * as l10n from '@vscode/l10n';
import { UserError } from '../../base/faults';
import { whyUnanswered } from '../../engines/routing/arguments';
import type { Attempt } from '../attempt';
import { isExpected, type RoutingCase } from '../../skill/tests/case';
import { describeUnknownExpectation } from '../../project/tests/find';
import type { Outcome } from '../result';
import { argumentFault, decide, type RoutingRun } from './decide';
import { misrouted, whyWithheld } from './misroute';
import { testRoutingOffline } from './offline-routing';
import { failIfUnloadable } from './unloadable';

export async function testRouting(attempt: Attempt, testCase: RoutingCase): Promise<Outcome> {
  const { registry, setup, engines } = attempt.context;
  const { expect } = testCase;
  const wanted = expect.kind === 'skill' ? registry.resolve(expect.name, attempt.skill) : undefined;
  if (expect.kind === 'skill' && !wanted) throw new UserError(describeUnknownExpectation(expect.name));
  const unloadable = wanted && !whyWithheld(attempt, expect) && failIfUnloadable(attempt, wanted);
  if (unloadable) return unloadable;
  if (engines.router.isEstimate) return testRoutingOffline(attempt, testCase);

  const comparesArguments =
    engines.router.fillsArguments && wanted !== undefined && testCase.arguments !== undefined;
  if (comparesArguments && !wanted.parameters) {
    throw new UserError(
      l10n.t(
        '"{0}" has no parameter contract, so there are no arguments to compare. Add one, or remove "arguments".',
        wanted.name,
      ),
    );
  }
  const runs: RoutingRun[] = [];
  for (let run = 0; run < setup.runs; run++)
    runs.push(await decide(attempt, testCase, run, comparesArguments));
  return judgeRuns(attempt, testCase, runs, comparesArguments);
}

function judgeRuns(
  attempt: Attempt,
  testCase: RoutingCase,
  runs: readonly RoutingRun[],
  comparesArguments: boolean,
): Outcome {
  const { threshold, engine } = attempt.context.setup;
  const hits = runs.filter(({ choice }) => isExpected(testCase, choice));
  const misses = runs.filter((run) => !hits.includes(run));
  // As skill-creator scores: a skill counts as triggered from the threshold up, wanted or not.
  const isRouted =
    testCase.expect.kind === 'skill'
      ? hits.length / runs.length >= threshold
      : misses.length / runs.length < threshold;
  // A wrong pick fails the case, whatever became of the arguments.
  const judged = isRouted ? hits : hits.filter((run) => !whyUnanswered(run.arguments));
  const faults = comparesArguments ? judged.flatMap((run) => argumentFault(run, testCase) ?? []) : [];
  const right = hits.length - faults.length;
  const argumentFailure = right / runs.length < threshold ? faults[0] : undefined;
  const chosen = commonestChoice(isRouted ? hits : misses);
  const measured = {
    tally: { right, runs: runs.length },
    routing: {
      choices: runs.map(({ choice }) => choice),
      chosen,
      areArgumentsRight: comparesArguments && isRouted ? !argumentFailure : undefined,
      simulated: engine === 'agent' ? runs[0]?.estimate : undefined,
    },
  };
  const score = l10n.t('{0} of {1} runs were right.', right, runs.length);
  if (!isRouted) return { ...misrouted(attempt, testCase.expect, chosen, score), ...measured };
  if (argumentFailure)
    return { ...argumentFailure, message: `${argumentFailure.message} ${score}`, ...measured };
  return { status: 'passed', message: right < runs.length ? score : '', ...measured };
}

function commonestChoice(runs: readonly RoutingRun[]): string | null {
  const countOf = ({ choice }: RoutingRun): number => runs.filter((run) => run.choice === choice).length;
  return runs.toSorted((a, b) => countOf(b) - countOf(a))[0]?.choice ?? null;
}
