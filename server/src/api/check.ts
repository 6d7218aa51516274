import { UserError } from '../base/faults';
import { precomputeOverlaps } from '../matching/rivals';
import { earlierCopiesOf } from '../project/mirrors';
import { Checker } from '../rules/checker';
import { warnOncePerCause } from '../rules/repeats';
import { leftOutOf } from './left-out';
import type { Project } from './project';
import { SKILLS_WORTH_A_THREAD, surveyInThread } from './survey';
import type { Embedder, Finding } from './types';

export { RULES } from '../rules/all';

export interface CheckOptions {
  /** A git ref. Turns on the rules about what has changed since. */
  readonly against?: string;
  /** With `against`: leaves out the findings that the ref has too. */
  readonly onlyNew?: boolean;
  readonly embedder?: Embedder;
  /** Leaves out findings of level info. */
  readonly quiet?: boolean;
  /** Off by default, as it has to work out every fix. */
  readonly countFixable?: boolean;
}

export type Diagnostic = Omit<Finding, 'fixes' | 'repeats'>;

export interface CheckResult {
  /** A skill and its mirrors count once. */
  readonly skills: number;
  readonly mirrors: number;
  /** The files of the fixtures, templates and examples that were not checked. */
  readonly leftOut: readonly string[];
  readonly findings: readonly Diagnostic[];
  /** How many of the findings have a safe fix. */
  readonly fixable?: number;
}

export async function check(project: Project, options: CheckOptions = {}): Promise<CheckResult> {
  const { registry, skills } = project;
  const { against, onlyNew, embedder, quiet, countFixable } = options;
  if (onlyNew && against === undefined)
    throw new UserError('"onlyNew" needs something to compare with. Give a git ref as "against".');
  const overlapInputs = await embedder?.prepareOverlap(registry);
  const baseline =
    against === undefined
      ? undefined
      : await (await import('../project/git/baseline')).baselineAt(registry, against);
  const checker = new Checker(registry, { baseline });
  checker.overlapInputs = overlapInputs;
  if (!embedder && skills.length >= SKILLS_WORTH_A_THREAD) {
    const surveying = precomputeOverlaps(registry, surveyInThread);
    checker.prepare(skills);
    checker.overlapInputs = await surveying;
  }
  const before = onlyNew && baseline ? new Checker(baseline.registry) : undefined;
  if (before) before.overlapInputs = await embedder?.prepareOverlap(before.registry);
  const selected = new Set(skills);
  const mirrors = skills.filter((skill) =>
    earlierCopiesOf(registry, skill).some((copy) => selected.has(copy)),
  ).length;
  const findings = warnOncePerCause(checker.checkAll(skills, before)).filter(
    ({ severity }) => !quiet || severity !== 'info',
  );
  return {
    skills: skills.length - mirrors,
    mirrors,
    leftOut: leftOutOf(project),
    findings: findings.map((finding) => ({ ...finding, fixes: undefined, repeats: undefined })),
    fixable: countFixable
      ? findings.filter((each) => each.fixes().some((fix) => fix.isSafe)).length
      : undefined,
  };
}
