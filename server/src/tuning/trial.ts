import * as l10n from '@vscode/l10n';
import { prepareQuery } from '../matching/query';
import { rankerFor } from '../registry/ranking';
import type { Registry } from '../registry/registry';
import type { Skill } from '../skill/skill';
import { isRoutingCase, type RoutingCase } from '../testing/case';
import { casesOf } from '../testing/files/find';
import { setupOf, type RunOptions } from '../testing/options';
import type { CaseResult, TestRun } from '../testing/result';
import { runCases } from '../testing/run';
import { WhatIf } from './what-if';

const MAX_RIVAL_CASES = 100;

/** A description has no say in the arguments, so they are not asked for. */
export function routingCasesOf(registry: Registry, skills: readonly Skill[]): RoutingCase[] {
  return skills
    .flatMap((skill) => casesOf(registry, skill))
    .filter(isRoutingCase)
    .map((testCase) => ({ ...testCase, arguments: undefined }));
}

function rivalCasesOf(registry: Registry, skills: readonly Skill[]): RoutingCase[] {
  const isRival = (other: Skill): boolean =>
    !skills.includes(other) && registry.rootOf(other)?.scope !== 'user';
  return routingCasesOf(registry, registry.skills.filter(isRival));
}

/** Runs routing cases as they would go if the skills had other descriptions. */
export class Trial {
  readonly whatIf: WhatIf;
  readonly original: readonly string[];
  private readonly rivalCases: readonly RoutingCase[];

  constructor(
    registry: Registry,
    skills: readonly Skill[],
    private readonly options: RunOptions,
  ) {
    this.whatIf = new WhatIf(registry, skills);
    this.original = skills.map(({ description }) => description);
    this.rivalCases = rivalCasesOf(registry, skills);
  }

  get rivalCaseCount(): number {
    return Math.min(this.rivalCases.length, MAX_RIVAL_CASES);
  }

  async run(descriptions: readonly string[], cases: readonly RoutingCase[]): Promise<TestRun> {
    this.whatIf.wear(descriptions);
    const { embeddings, signal } = this.options;
    await embeddings?.prepareOverlap(this.whatIf.registry, signal);
    const run = await runCases(this.whatIf.registry, cases, this.options);
    signal?.throwIfAborted();
    return run;
  }

  /** Names a test of another skill that passes today and would not with these descriptions. */
  async harmToRivals(descriptions: readonly string[]): Promise<string | undefined> {
    const atRisk = this.casesAtRisk(descriptions);
    const after = await this.run(descriptions, atRisk);
    const doubtful = atRisk.filter((_, position) => after.results[position]?.status !== 'passed');
    const before = await this.run(this.original, doubtful);
    const harmed = doubtful.find((_, position) => before.results[position]?.status === 'passed');
    if (!harmed) return undefined;
    const result = after.results[atRisk.indexOf(harmed)];
    return result?.status === 'errored'
      ? describeUnmeasured(result)
      : l10n.t('It would make a test of {0} fail: "{1}".', harmed.skill, harmed.query);
  }

  /** All of the other skills' cases or, if there are too many, those nearest to the new descriptions. */
  private casesAtRisk(descriptions: readonly string[]): readonly RoutingCase[] {
    if (this.rivalCases.length <= MAX_RIVAL_CASES) return this.rivalCases;
    this.whatIf.wear(descriptions);
    const { registry, skills } = this.whatIf;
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

export function describeUnmeasured({ message }: CaseResult): string {
  return l10n.t('It could not be measured. {0}', message);
}
