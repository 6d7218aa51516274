import { stringifyExact } from '../formats/exact';
import { junitOf } from '../testing/report/junit';
import { subjectsOf } from '../testing/report/subjects';
import { runAsJson } from '../testing/saved';
import type { Project } from './project';
import type { TestResults } from './tests';
import type { TestRun } from './types';

// A run's figures and their wording, so that every front end shows the same ones.
export { metricsOf, tallyOf } from '../testing/metrics';
export { shownStatusOf } from '../testing/result';
export { agentTable, describeTrial, titleOfTrial } from '../testing/report/agent-table';
export * from '../testing/report/figures';
export { describeStep, statusOfGrade, workflowStepsOf } from '../testing/trace-text';
export { junitOf as junitReport, stringifyExact };

/** The text of a saved run, with paths from `folder`. */
export function jsonReport({ run, comparison }: TestResults, folder: string): string {
  return stringifyExact({ ...runAsJson(run, folder), comparison }, 2);
}

/** One self-contained page, on the named skills or on all. */
export async function htmlReport(project: Project, run: TestRun, names?: readonly string[]): Promise<string> {
  const { reportPage } = await import('../testing/report/render');
  const skills = project.skills.filter(({ name }) => names?.includes(name) ?? true);
  return reportPage(run, subjectsOf(project.registry, skills));
}

/** The same report, for use inside another page. */
export async function htmlFragment(
  project: Project,
  run: TestRun,
): Promise<{ markup: string; style: string }> {
  const { reportMarkup, REPORT_STYLE } = await import('../testing/report/render');
  return { markup: reportMarkup(run, subjectsOf(project.registry, project.skills)), style: REPORT_STYLE };
}
