import * as l10n from '@vscode/l10n';
import { sumOf } from '../../base/statistics';
import type { Engines } from '../../engines/engines';
import { TASK_DRIVERS, type TaskAgent } from '../../engines/agents/tasks/ids';
import { HOSTS } from '../../hosts/profiles';
import { checkSandbox } from '../../engines/agents/tasks/sandbox';
import { groupBy } from '../../base/group-by';
import type { EvalCase } from '../../skill/tests/case';
import { needsModel, PASSED, skipped, type Attempt } from '../attempt';
import { DEFAULT_RUNS } from '../defaults';
import { planProject } from '../evals/agent/project';
import { runTrial, type TrialPlan } from '../evals/agent/trial';
import { checkPatterns, describeCheck, forbidsUseOf } from '../evals/exact';
import { expectationsOf } from '../evals/judge';
import { expectsNothing, shareMet } from '../evals/outcome';
import type { RunOptions } from '../options';
import type { Outcome, Trial } from '../result';

type Options = Omit<RunOptions, 'engines'>;

/** An agent starts scripts, so where none is allowed the chat model answers instead. */
export function evalAgentsOf(engines: Engines | undefined, { scripts }: Options): readonly TaskAgent[] {
  return (scripts && engines?.evalAgents) ?? [];
}

/** Each run that the case takes, in order. */
export function trialsOf(testCase: EvalCase, agents: readonly TaskAgent[], options: Options): TrialPlan[] {
  const { runs = DEFAULT_RUNS, alsoWithoutSkill } = options;
  const { checks = [], unsupported } = testCase;
  const isJudged = expectationsOf(testCase).length > 0;
  if (unsupported || (!isJudged && checks.length === 0)) return [];
  const isCompared = alsoWithoutSkill && (isJudged || checks.some(({ isWithOnly }) => !isWithOnly));
  return agents.flatMap((agent) =>
    (isCompared ? [true, false] : [true]).flatMap((withSkill) =>
      Array.from({ length: runs }, (_, run) => ({ ...agent, withSkill, run: run + 1 })),
    ),
  );
}

export async function testEvalInAgents(
  attempt: Attempt,
  testCase: EvalCase,
  agents: readonly TaskAgent[],
): Promise<Outcome> {
  const { skill, context } = attempt;
  const { registry, options, engines, setup } = context;
  const planned = trialsOf(testCase, agents, options);
  if (testCase.unsupported)
    return skipped(
      l10n.t(
        'This case needs what Skilldesk cannot provide ({0}). Run it with its own tool.',
        testCase.unsupported,
      ),
    );
  if (planned.length === 0) return expectsNothing();
  if (!skill.markdown)
    return skipped(l10n.t('This skill has no SKILL.md, so no agent can load it. Add one.'));
  if (expectationsOf(testCase).length > 0 && !(engines.judge ?? engines.chat)) return needsModel();
  checkPatterns(testCase.checks ?? []);
  const plan = planProject(registry, skill, testCase);
  for (const { agent } of agents) await checkSandbox(agent, options.signal);

  const trials: Trial[] = [];
  attempt.note({ trials });
  const stopped = new Set<string>();
  for (const each of planned) {
    // One error decides the case, so more runs in that agent would only cost.
    const key = `${each.agent}:${each.model}`;
    if (stopped.has(key)) continue;
    const trial = await runTrial(attempt, testCase, plan, each);
    trials.push(trial);
    if (trial.status === 'errored') stopped.add(key);
  }
  const own = trials.filter(({ withSkill }) => withSkill);
  attempt.note({ grades: (own.find(({ status }) => status !== 'passed') ?? own[0])?.grades });
  const outcome = outcomeOfTrials(trials, setup.threshold);
  if (outcome.status !== 'passed') return outcome;
  const unaided = avoidsSkill(testCase) ? undefined : passedUnaided(own);
  return unaided ?? (await unprovenBan(testCase, agents)) ?? outcome;
}

async function unprovenBan(
  { checks = [] }: EvalCase,
  agents: readonly TaskAgent[],
): Promise<Outcome | undefined> {
  for (const { agent } of agents) {
    const { unseenTools = [] } = await TASK_DRIVERS[agent]();
    const ban = checks.find((check) => forbidsUseOf(unseenTools, check));
    if (ban)
      return skipped(
        l10n.t(
          '{0} does not report every such call, so this check is not proven: {1}. Run this case in another agent.',
          HOSTS[agent].label,
          describeCheck(ban),
        ),
      );
  }
  return undefined;
}

function avoidsSkill({ avoidsSkill: isAvoided = false, checks = [] }: EvalCase): boolean {
  return (
    isAvoided ||
    checks.some((check) => check.type === 'tool_used' && check.tool === 'Skill' && check.min === 0)
  );
}

/** What an agent manages by itself is no evidence for the skill. */
function passedUnaided(trials: readonly Trial[]): Outcome | undefined {
  const passed = trials.filter(({ status }) => status === 'passed');
  const [agent] =
    [...groupBy(passed, (trial) => trial.agent)].find(([, runs]) => !runs.some(({ isLoaded }) => isLoaded)) ??
    [];
  if (!agent) return undefined;
  return skipped(
    l10n.t(
      '{0} met the expectations only in runs that did not load the skill, so they say nothing about it. Check that the prompt routes to the skill, and expect something that needs it.',
      agent,
    ),
  );
}

/** It passes when, with the skill, enough runs pass in every agent. */
export function outcomeOfTrials(trials: readonly Trial[], threshold: number): Outcome {
  const errored = trials.find(({ status }) => status === 'errored');
  if (errored) return { status: 'errored', message: errored.message };
  const own = trials.filter(({ withSkill }) => withSkill);
  const others = trials.filter(({ withSkill }) => !withSkill);
  const count = (runs: readonly Trial[], wanted: Trial['status']): number =>
    runs.filter(({ status }) => status === wanted).length;
  const byAgent = [...groupBy(own, ({ agent }) => agent).values()];
  const isShort = (runs: readonly Trial[]): boolean => count(runs, 'passed') / runs.length < threshold;
  const failing = byAgent.filter((runs) => (runs.length - count(runs, 'failed')) / runs.length < threshold);
  const ungraded = byAgent.find(isShort)?.find(({ status }) => status === 'skipped');
  if (failing.length === 0 && ungraded) return skipped(ungraded.message);

  const describe = (runs: readonly Trial[]): string[] => {
    const miss = runs.find(({ status }) => status !== 'passed');
    if (!miss) return [];
    const [passed, loaded] = [count(runs, 'passed'), runs.filter(({ isLoaded }) => isLoaded).length];
    const summary = l10n.t(
      '{0} passed {1} of {2} runs, and loaded the skill in {3}.',
      miss.agent,
      passed,
      runs.length,
      loaded,
    );
    return [`${summary} ${miss.message}`];
  };
  const meanOf = (runs: readonly Trial[]): number =>
    sumOf(runs, ({ grades }) => shareMet(grades)) / runs.length;
  return {
    ...PASSED,
    ...(failing.length > 0 && { status: 'failed' }),
    message: [...new Set([...failing, ...byAgent])].flatMap(describe).join('\n'),
    tally: { right: count(own, 'passed'), runs: own.length },
    ...(others.length > 0 && { gain: { withSkill: meanOf(own), withoutSkill: meanOf(others) } }),
  };
}
