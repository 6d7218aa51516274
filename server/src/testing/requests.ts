import { groupBy } from '../base/group-by';
import { sumOf } from '../base/statistics';
import type { Registry } from '../project/registry';
import { OFFLINE } from '../engines/engines';
import type { TestCase } from '../skill/tests/case';
import { labelOfAgent } from './evals/agent/trial';
import { expectationsOf } from './evals/judge';
import { evalAgentsOf, trialsOf } from './layers/agent-eval';
import { setupOf, type RunOptions } from './options';

/**
 * How many requests a model run of these cases makes when all goes well. Cached replies and
 * wrong choices make it fewer; retries, and each turn in which an eval reads files, make it more.
 */
export function countRequests(registry: Registry, cases: readonly TestCase[], options: RunOptions): number {
  const { host, strategy, runs } = setupOf(registry, options);
  const { router, chat } = options.engines ?? OFFLINE;
  const toChoose = router.countRequests(registry, { host, strategy, skipArguments: true });
  const toFill = router.countRequests(registry, { host, strategy });
  const agents = evalAgentsOf(options.engines, options);
  const countFor = (testCase: TestCase): number => {
    if (testCase.kind === 'routing') return runs * (testCase.arguments ? toFill : toChoose);
    if (testCase.kind === 'eval' && agents.length > 0)
      return trialsOf(testCase, agents, options).length * expectationsOf(testCase).length;
    if (!chat) return 0;
    if (testCase.kind === 'e2e')
      return toFill + (testCase.answer ? 2 + testCase.answer.expectations.length : 0);
    const checks = testCase.kind === 'eval' && !testCase.needs ? expectationsOf(testCase).length : 0;
    return checks && (1 + checks) * (options.alsoWithoutSkill ? 2 : 1);
  };
  return sumOf(cases, countFor);
}

/** How often each agent is started to carry out an eval, by its name. */
export function countAgentRuns(cases: readonly TestCase[], options: RunOptions): Map<string, number> {
  const agents = evalAgentsOf(options.engines, options);
  const trials = cases.flatMap((each) => (each.kind === 'eval' ? trialsOf(each, agents, options) : []));
  return new Map([...groupBy(trials, labelOfAgent)].map(([agent, { length }]) => [agent, length]));
}
