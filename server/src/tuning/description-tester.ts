import * as l10n from '@vscode/l10n';
import { plural } from '../base/labels';
import { whyUnloadable } from '../catalog/losses';
import { routableSkillsOf } from '../engines/routing/filter';
import { prepareQuery } from '../matching/query';
import { rankerFor } from '../matching/listing-ranker';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import { isRoutingCase, type RoutingCase } from '../skill/tests/case';
import { casesOf } from '../project/tests/find';
import { setupOf, type RunOptions } from '../testing/options';
import { isDecided, type CaseResult, type TestRun } from '../testing/result';
import { runCases } from '../testing/run';
import type { Rejection, RivalCheck } from './improvement';
import { ScratchRegistry } from './scratch-registry';

const MAX_RIVAL_CASES = 100;
/** With more errors than this the endpoint is down, and trying again only costs time. */
const MAX_RETRIED_CASES = 3;
const PLAIN_DESCRIPTION = 'Does one job.';

/** A description does not affect the arguments, so they are left out. */
export function routingCasesOf(registry: Registry, skills: readonly Skill[]): RoutingCase[] {
  return skills
    .flatMap((skill) => casesOf(registry, skill))
    .filter(isRoutingCase)
    .map((testCase) => ({ ...testCase, arguments: undefined }));
}

/** Runs routing cases as they would go if the skills had other descriptions. */
export class DescriptionTester {
  readonly scratch: ScratchRegistry;
  readonly original: readonly string[];
  private readonly rivalCases: readonly RoutingCase[];
  /** How the rivals' cases go with the original descriptions, as far as it was needed and could be measured. */
  private readonly known = new Map<RoutingCase, CaseResult>();

  constructor(
    registry: Registry,
    skills: readonly Skill[],
    private readonly options: RunOptions,
  ) {
    this.scratch = new ScratchRegistry(registry, skills);
    this.original = skills.map(({ description }) => description);
    const others = registry.skills.filter(
      (one) => !skills.includes(one) && registry.rootOf(one)?.scope !== 'user',
    );
    this.rivalCases = routingCasesOf(registry, others);
  }

  get rivalCaseCount(): number {
    return Math.min(this.rivalCases.length, MAX_RIVAL_CASES);
  }

  /** Why one of the skills would reach no model, whatever its description said. */
  whyUnreachable(): string | undefined {
    const { scratch, options } = this;
    scratch.setDescriptions(this.original.map(() => PLAIN_DESCRIPTION));
    const { registry, skills } = scratch;
    const chosen = options.engines?.router.host ?? options.host;
    const { removed } = routableSkillsOf(registry, setupOf(registry, options).host);
    const reasonOf = (skill: Skill): string | undefined => {
      const removal = removed.find(({ file }) => file === skill.file);
      if (removal) return l10n.t('"{0}" is not offered to the model. {1}', removal.name, removal.reason);
      return chosen ? undefined : whyUnloadable(registry, skill);
    };
    return skills.map(reasonOf).find(Boolean);
  }

  /** A few failed requests are tried once more, or one alone would cost a whole round. */
  async run(descriptions: readonly string[], cases: readonly RoutingCase[]): Promise<TestRun> {
    const first = await this.runOnce(descriptions, cases);
    const errored = cases.filter((_, position) => first.results[position]?.status === 'errored');
    if (errored.length === 0 || errored.length > MAX_RETRIED_CASES) return first;
    const retried = [...(await this.runOnce(descriptions, errored)).results];
    const results = first.results.map((result) => (result.status === 'errored' && retried.shift()) || result);
    return { ...first, results };
  }

  /** What is known of the other skills' cases when their check was cut short. */
  get unchecked(): RivalCheck {
    const { length } = this.rivalCases;
    const warning = l10n.t(
      "The other skills' routing cases were not checked, so the rewrite may harm them. Run all tests after accepting.",
    );
    return { rivalCases: 0, uncheckedRivalCases: length, unmeasured: length > 0 ? [warning] : [] };
  }

  private async runOnce(descriptions: readonly string[], cases: readonly RoutingCase[]): Promise<TestRun> {
    this.scratch.setDescriptions(descriptions);
    const { engines, signal } = this.options;
    const { registry, checker } = this.scratch;
    checker.overlapInputs = await engines?.embedder?.prepareOverlap(registry, signal);
    const run = await runCases(registry, cases, this.options);
    signal?.throwIfAborted();
    return run;
  }

  /** Rejects the descriptions if they break a test of another skill, or if that cannot be ruled out. */
  async checkRivals(descriptions: readonly string[]): Promise<RivalCheck | Rejection> {
    const atRisk = this.casesAtRisk(descriptions);
    const { results } = await this.run(descriptions, atRisk);
    const notPassed = atRisk.filter((_, position) => results[position]?.status !== 'passed');
    const unknown = notPassed.filter((testCase) => !this.known.has(testCase));
    const today = await this.run(this.original, unknown);
    for (const testCase of notPassed) {
      const before = this.known.get(testCase) ?? today.results[unknown.indexOf(testCase)];
      const after = results[atRisk.indexOf(testCase)];
      if (before && isDecided(before)) this.known.set(testCase, before);
      const rejection = before && after && rejectionFor(testCase, before, after);
      if (rejection) return rejection;
    }
    return this.coverageOf(results);
  }

  private coverageOf(results: readonly CaseResult[]): RivalCheck {
    const errors = results.filter((result) => !isDecided(result));
    const rivalCases = results.length - errors.length;
    const unmeasured = [
      errors[0] &&
        l10n.t(
          '{0} of other skills could not be measured, so the rewrite may harm their routing. {1}',
          plural.cases(errors.length),
          errors[0].message,
        ),
      results.length < this.rivalCases.length &&
        l10n.t(
          "Only the nearest {0} of the other skills' routing cases are run. Run all tests after accepting.",
          MAX_RIVAL_CASES,
        ),
    ].filter((warning) => typeof warning === 'string');
    return { rivalCases, uncheckedRivalCases: this.rivalCases.length - rivalCases, unmeasured };
  }

  /** All of the other skills' cases or, if there are too many, those nearest to the new descriptions. */
  private casesAtRisk(descriptions: readonly string[]): readonly RoutingCase[] {
    if (this.rivalCases.length <= MAX_RIVAL_CASES) return this.rivalCases;
    this.scratch.setDescriptions(descriptions);
    const { registry, skills } = this.scratch;
    const ranker = rankerFor(registry, setupOf(registry, this.options).host);
    const filter = (skill: Skill): boolean => skills.includes(skill);
    const nearness = ({ query }: RoutingCase): number =>
      ranker.rank(prepareQuery(query), { filter, limit: 1 }).candidates[0]?.score ?? 0;
    return this.rivalCases
      .map((testCase) => ({ testCase, nearness: nearness(testCase) }))
      .sort((a, b) => b.nearness - a.nearness)
      .slice(0, MAX_RIVAL_CASES)
      .map(({ testCase }) => testCase);
  }
}

/** For a case that does not pass after the rewrite. One that no run could measure says nothing either way. */
function rejectionFor(
  { skill, query }: RoutingCase,
  before: CaseResult,
  after: CaseResult,
): Rejection | undefined {
  if (before.status === 'failed') return undefined;
  if (!isDecided(before)) return isDecided(after) ? unmeasuredBy(before) : undefined;
  return isDecided(after)
    ? { rejection: l10n.t('It would make a test of {0} fail: "{1}".', skill, query) }
    : unmeasuredBy(after);
}

export function unmeasuredBy({ message }: { message: string }): Rejection {
  return { rejection: l10n.t('It could not be measured. {0}', message), isUnmeasured: true };
}
