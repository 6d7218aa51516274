import type { HostId } from '../../hosts/ids';
import { precomputeOverlaps } from '../../matching/rivals';
import { Checker } from '../../rules/checker';
import { embedderFrom, type EmbeddingOptions } from '../embedding-options';
import { select } from '../selection';
import { EXIT, fail, print } from '../terminal';
import { githubAnnotations } from './github';
import { jsonReport } from './json';
import type { Report } from './report';
import { sarifReport } from './sarif';
import { SKILLS_WORTH_A_THREAD, surveyInThread } from './survey';
import { textReport } from './text';

const FORMATS = { text: textReport, json: jsonReport, sarif: sarifReport, github: githubAnnotations };

export interface CheckOptions extends EmbeddingOptions {
  readonly against?: string;
  readonly host?: HostId;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly format: keyof typeof FORMATS;
}

export async function runCheck(paths: readonly string[], options: CheckOptions): Promise<void> {
  const load = (): ReturnType<typeof select> => select(paths, { hosts: options.host && [options.host] });
  const fixing = options.fix ? (await import('./fix')).fixOnDisk(load()) : undefined;
  const { registry, skills } = load();
  const embeddings = await embedderFrom(options);
  const overlapInputs = await embeddings?.prepareOverlap(registry);
  const baseline =
    options.against === undefined
      ? undefined
      : await (await import('../../project/git/baseline')).baselineAt(registry, options.against);
  const checker = new Checker(registry, { baseline });
  checker.overlapInputs = overlapInputs;
  if (!embeddings && skills.length >= SKILLS_WORTH_A_THREAD) {
    const surveying = precomputeOverlaps(registry, surveyInThread);
    for (const skill of skills) checker.prepare(skill);
    checker.overlapInputs = await surveying;
  }
  const findings = checker.checkAll(skills);
  const report: Report = {
    skills: skills.length,
    findings: options.quiet ? findings.filter(({ severity }) => severity !== 'info') : findings,
    fixedFiles: fixing?.fixed,
  };
  print(FORMATS[options.format](report));
  process.exitCode = findings.some(({ severity }) => severity === 'error') ? EXIT.failed : EXIT.fine;
  for (const failure of fixing?.failures ?? []) fail(failure);
}
