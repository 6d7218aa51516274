import { UserError } from '../base/faults';
import { OFFLINE } from '../engines/engines';
import { estimateRouter } from '../engines/routing/estimate';
import { repositoriesOf } from '../project/git/baseline';
import { gapCases } from '../project/tests/find';
import { compareRuns } from '../testing/compare/compare';
import { failLostWins } from '../testing/compare/lost-wins';
import { PastProject } from '../testing/compare/past-project';
import { runOnPastSkills } from '../testing/compare/past-skills';
import { removedSinceRef, removedSinceRun } from '../testing/compare/removed';
import { setupOf } from '../testing/options';
import { countAgentRuns, countRequests } from '../testing/requests';
import { runCases } from '../testing/run';
import { readSavedRun } from '../testing/saved';
import { distinctTestFilesOf, filterCases, shardCases, type CaseFilter } from '../testing/selection';
import { conversationsOf, intentsFor } from './intents';
import type { Project } from './project';
import type { CaseResult, Comparison, Revision, RunOptions, Shard, TestCase, TestRun } from './types';

/** What to compare with. `name` is what the comparison calls the saved run. */
export type Against = { readonly ref: string } | { readonly savedRun: string; readonly name: string };

export interface TestOptions extends RunOptions {
  readonly against?: Against;
  /** True has the model write the missing intents, and ranks its shortlist with them. False uses none. */
  readonly withIntents?: boolean;
  /** Called once, before any request is made. */
  readonly onPlan?: (plan: RunPlan) => void;
  /** Like `onResult`, for the run on the skills at the git ref. */
  readonly onEarlierResult?: RunOptions['onResult'];
}

export interface RunPlan {
  /** Empty offline. */
  readonly model: string;
  /** Counts those that the cache will answer. */
  readonly requests: number;
  /** How often each agent will carry out an eval, on the user's account. Absent if none will. */
  readonly agentRuns?: readonly { readonly agent: string; readonly runs: number }[];
}

export interface TestResults {
  readonly run: TestRun;
  /** Absent without `against`, and after a cancel. */
  readonly comparison?: Comparison;
}

export function casesOfSkills({ registry, skills }: Project, chosen = skills): TestCase[] {
  return chosen
    .flatMap((skill) => distinctTestFilesOf(registry, skill, skills))
    .flatMap(({ cases }) => cases);
}

/** With a broken case for each file or folder that may hold a skill and could not be read. */
export function allCasesOf(project: Project, chosen = project.skills): TestCase[] {
  const listed = casesOfSkills(project, chosen);
  return [...listed, ...gapCases(project.registry, listed)];
}

/** A file that could not be read counts as a broken case. A shard may be empty, so `whyNone` is about all shards. */
export function listTests(
  project: Project,
  { shard, ...filter }: CaseFilter & { readonly shard?: Shard } = {},
): { cases: TestCase[]; whyNone?: string } {
  const { skills } = project;
  const unknown = filter.skills?.find((name) => !skills.some((skill) => skill.name === name));
  if (unknown !== undefined)
    throw new UserError(`There is no skill "${unknown}" under these paths. Check --skill.`);
  const all = allCasesOf(project);
  const cases = filterCases(all, filter);
  if (cases.length > 0) return { cases: shard ? shardCases(cases, shard) : cases };
  const whyNone =
    skills.length === 0
      ? 'No skill was found, so nothing was tested. Name a folder that holds skills.'
      : all.length === 0
        ? 'No test case was found, so nothing was tested. Add tests/skilltest.yaml to a skill.'
        : 'No case matches the filters, so nothing was tested. See the cases with --list.';
  return { cases, whyNone };
}

/** How often each case runs: the skills at a ref have to be tested too. */
export function versionsTested(against: Against | undefined): number {
  return against && 'ref' in against ? 2 : 1;
}

export function planRun({ registry }: Project, cases: readonly TestCase[], options: TestOptions): RunPlan {
  const { model = options.engines?.judge?.name ?? '' } = setupOf(registry, options);
  const versions = versionsTested(options.against);
  const agentRuns = [...countAgentRuns(cases, options)].map(([agent, runs]) => ({
    agent,
    runs: runs * versions,
  }));
  const perVersion = model ? countRequests(registry, cases, options) : 0;
  return { model, requests: perVersion * versions, ...(agentRuns.length > 0 && { agentRuns }) };
}

/** A bad `against` is refused before any case runs. A cancelled run resolves with what it has. */
export async function runTests(
  project: Project,
  cases: readonly TestCase[],
  chosen: TestOptions = {},
): Promise<TestResults> {
  const { against, onPlan, onEarlierResult, engines = OFFLINE, withIntents: wanted, signal } = chosen;
  const earlier =
    against &&
    (await ('ref' in against
      ? PastProject.at(project.registry, against.ref)
      : readSavedRun(against.savedRun, cases)));
  onPlan?.(planRun(project, cases, chosen));
  // The skills at a ref are ranked with today's intents too. After a cancel, no case will ask for one.
  const intents = await intentsFor(project, conversationsOf(cases), { engines, wanted, signal }).catch(
    (error: unknown) => {
      if (signal?.aborted) return undefined;
      throw error;
    },
  );
  const options = { ...chosen, intents };
  const run = await runCases(project.registry, cases, options);
  if (!earlier || run.isCancelled) return { run };
  const before =
    earlier instanceof PastProject
      ? await runOnPastSkills(earlier, cases, run, {
          ...options,
          onStart: undefined,
          onResult: onEarlierResult,
        })
      : earlier;
  const baseline = 'ref' in against ? against.ref : against.name;
  const judged = failLostWins(baseline, before, run);
  const removed =
    earlier instanceof PastProject
      ? removedSinceRef(earlier, cases, project.paths)
      : removedSinceRun(project.registry, earlier);
  const comparison = { ...compareRuns(baseline, before, judged), ...(removed.length > 0 && { removed }) };
  return { run: judged, comparison };
}

/** Estimates routing offline, and asks the model or agent only about the doubts. Other cases run as usual. */
export async function runConfirmingDoubts(
  project: Project,
  cases: readonly TestCase[],
  options: Omit<TestOptions, 'against' | 'trustEstimate'>,
): Promise<TestResults> {
  const { engines = OFFLINE, withIntents, signal, onResult } = options;
  if (engines.router.isEstimate)
    throw new UserError('Doubts are confirmed by a model, and none is chosen. Add --provider and --model.');
  const routed = cases.filter(({ kind }) => kind === 'routing');
  const intents = await intentsFor(project, conversationsOf(routed), {
    engines: withIntents ? engines : OFFLINE,
    wanted: withIntents,
    signal,
  });
  const estimated = await runCases(project.registry, routed, {
    ...options,
    intents,
    engines: { router: estimateRouter(engines.embedder) },
    host: setupOf(project.registry, options).host,
    onResult: (result) => result.doubt || onResult?.(result),
  });
  const settled = new Map(
    estimated.results
      .filter(({ doubt }) => !doubt)
      .map((result) => [result.case, { ...result, setup: estimated.setup }]),
  );
  const { run } = await runTests(
    project,
    cases.filter((each) => !settled.has(each)),
    options,
  );
  const places = new Map(cases.map((each, place) => [each, place]));
  const placeOf = (result: CaseResult): number => places.get(result.case) ?? cases.length;
  const results = [...settled.values(), ...run.results].sort((a, b) => placeOf(a) - placeOf(b));
  return { run: { ...run, isCancelled: run.isCancelled || estimated.isCancelled, results } };
}

/** Refs to compare with. Empty outside a git repository. */
export async function recentRevisions({ registry }: Project): Promise<Revision[]> {
  try {
    return (await repositoriesOf(registry)[0]?.recentRevisions()) ?? [];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
