import { precomputeOverlaps } from '../matching/rivals';
import { Checker } from '../rules/checker';
import type { Project } from './project';
import { SKILLS_WORTH_A_THREAD, surveyInThread } from './survey';
import type { Embedder, Finding } from './types';

export { RULES } from '../rules/all';

export interface CheckOptions {
  /** A git ref. Turns on the rules about what has changed since. */
  readonly against?: string;
  readonly embedder?: Embedder;
  /** Leaves out findings of level info. */
  readonly quiet?: boolean;
  /** Off by default, as it has to work out every fix. */
  readonly countFixable?: boolean;
}

export type Diagnostic = Omit<Finding, 'fixes'>;

export interface CheckResult {
  readonly skills: number;
  readonly findings: readonly Diagnostic[];
  /** How many of the findings have a safe fix. */
  readonly fixable?: number;
}

export async function check({ registry, skills }: Project, options: CheckOptions = {}): Promise<CheckResult> {
  const { against, embedder, quiet, countFixable } = options;
  const overlapInputs = await embedder?.prepareOverlap(registry);
  const baseline =
    against === undefined
      ? undefined
      : await (await import('../project/git/baseline')).baselineAt(registry, against);
  const checker = new Checker(registry, { baseline });
  checker.overlapInputs = overlapInputs;
  if (!embedder && skills.length >= SKILLS_WORTH_A_THREAD) {
    const surveying = precomputeOverlaps(registry, surveyInThread);
    for (const skill of skills) checker.prepare(skill);
    checker.overlapInputs = await surveying;
  }
  const findings = checker.checkAll(skills).filter(({ severity }) => !quiet || severity !== 'info');
  return {
    skills: skills.length,
    findings: findings.map((finding) => ({ ...finding, fixes: undefined })),
    fixable: countFixable
      ? findings.filter((each) => each.fixes().some((fix) => fix.isSafe)).length
      : undefined,
  };
}
