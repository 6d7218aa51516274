import * as l10n from '@vscode/l10n';
import { whyUnanswered } from '../../engines/routing/arguments';
import type { RouteResult, SkillRef } from '../../engines/routing/types';
import { exactNumbersIn, parseExact, withDoubles } from '../../formats/exact';
import type { JsonObject } from '../../formats/node';
import { UserError } from '../../base/faults';
import { pluginUnderTest } from '../../project/tests/plugin-scope';
import type { Attempt } from '../attempt';
import type { EndToEndCase, RoutingCase } from '../../skill/tests/case';
import { UNLISTED, type Outcome } from '../result';
import { compareSubset } from '../subset';

const TRACED_CANDIDATES = 5;

export interface RoutingRun {
  /** A skill's name, or null for none. */
  readonly choice: string | null;
  /** What the ranking alone would choose. */
  readonly estimate: string | null;
  readonly arguments: RouteResult['arguments'];
}

/** Asks the model or agent once. */
export async function decide(
  attempt: Attempt,
  testCase: RoutingCase | EndToEndCase,
  run: number,
  needsArguments: boolean,
): Promise<RoutingRun> {
  const { registry, options, setup, engines, intents } = attempt.context;
  const { host, strategy } = setup;
  const { query, history } = testCase;
  const plugin = pluginUnderTest(registry, attempt.skill, testCase);
  const intent = intents.of({ query, history });
  const result = await engines.router.route(
    registry,
    { query, history, intent, host, strategy, plugin, run, isTest: true, skipArguments: !needsArguments },
    { signal: options.signal, trace: attempt.record('route', run) },
  );
  const { decision, candidates, verdict } = result;
  attempt.note({
    ...(intent && { intent }),
    candidates: candidates.slice(0, TRACED_CANDIDATES).map(({ name, score }) => ({ name, score })),
    ...(result.arguments && !whyUnanswered(result.arguments) && { arguments: result.arguments.values }),
  });
  // A host may list a skill under its folder's name, but cases use the declared one.
  const nameOf = (chosen: SkillRef | undefined): string | null => {
    if (!chosen) return null;
    const owner = registry.ownerOf(chosen.file);
    // A plugin's command is no skill, even where it lies in a skill's folder.
    return owner?.file === chosen.file ? owner.name : chosen.name;
  };
  return {
    choice: decision.kind === 'skill' ? nameOf(decision) : decision.kind === 'none' ? null : UNLISTED,
    estimate: verdict === 'none' ? null : nameOf(candidates[0]),
    arguments: result.arguments,
  };
}

/** Undefined when the model's arguments fit the contract and hold those that the case expects. */
export function argumentFault(
  { arguments: filled }: RoutingRun,
  testCase: RoutingCase | EndToEndCase,
): Outcome | undefined {
  const failure = whyUnanswered(filled);
  if (failure) throw new UserError(failure);
  const [expected, values] = [testCase.arguments ?? {}, filled?.values ?? {}];
  const broken = filled?.problems.find(({ kind }) => kind !== 'ungrounded');
  const fault = compareSubset(withDoubles(expected), values) ?? broken;
  if (!fault) return checkNotRounded(expected, testCase.kind === 'e2e' ? values : {});
  return {
    status: 'failed',
    message: l10n.t('The right skill was chosen, but with wrong arguments. {0}', fault.message),
    diff: 'diff' in fault ? fault.diff : undefined,
  };
}

/** A model's arguments are read as doubles, so a longer number can be neither compared nor passed on. */
function checkNotRounded(expected: JsonObject, passedOn: JsonObject): undefined {
  const [number] = exactNumbersIn([expected, parseExact(JSON.stringify(passedOn))]);
  if (number === undefined) return;
  throw new UserError(
    l10n.t(
      'A number as long as {0} cannot be read exactly from a model, so nothing was measured. Make that parameter a string, or test it in a "run" case.',
      number,
    ),
  );
}
