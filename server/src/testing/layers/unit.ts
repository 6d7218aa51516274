import * as l10n from '@vscode/l10n';
import { sumOf } from '../../base/statistics';
import { needsTrust, skipped, type Attempt } from '../attempt';
import type { TestCase, UnitCase } from '../../skill/tests/case';
import { casesOf } from '../../project/tests/find';
import type { CaseResult, Outcome, Status } from '../result';
import type { Program } from '../../runtime/dependencies';
import { runUnitFile, type FileRun } from '../unit/run-file';
import type { UnitReport } from '../unit/runner';
import { faultOfFile, withMissingPackageAsError } from '../unit/verdict';

const WORST_FIRST: readonly Status[] = ['failed', 'errored', 'passed', 'skipped'];

interface Started {
  readonly first: UnitCase;
  readonly program: Program;
  /** Every case that is listed for the file, chosen or not. */
  readonly listed: readonly TestCase[];
  readonly run: Promise<FileRun>;
}

/** Runs each file of unit tests once, however many of its cases are asked for. */
export class UnitTests {
  private readonly started = new Map<string, Started>();

  async test(attempt: Attempt, testCase: UnitCase): Promise<Outcome> {
    const { registry, options } = attempt.context;
    if (!options.scripts) return needsTrust();
    const { file } = testCase;
    const started = this.started.get(file) ?? {
      first: testCase,
      program: { workspace: registry.workspace, skill: attempt.skill, file },
      listed: casesOf(registry, attempt.skill).filter((listed) => listed.file === file),
      run: runUnitFile(testCase, attempt.skill, options.scripts, options.signal),
    };
    this.started.set(file, started);
    const run = await started.run;
    const { label: name, stdout, stderr, exitCode, durationMs } = run;
    const outcome = faultOfFile(started.program, run) ?? outcomeOfCase(testCase, started, run);
    if (outcome.status !== 'passed') attempt.addStep({ name, stdout, stderr, exitCode, durationMs });
    return outcome;
  }

  /** Tests whose names are made as they run. They count whenever their whole file was asked for. */
  async unlisted(chosen: readonly TestCase[]): Promise<CaseResult[]> {
    const chosenIds = new Set(chosen.map(({ id }) => id));
    const results: CaseResult[] = [];
    for (const { first, program, listed, run } of this.started.values()) {
      if (first.isWholeFile || !listed.every(({ id }) => chosenIds.has(id))) continue;
      const { reports } = await run.catch(() => ({ reports: [] }));
      const names = new Set(reports.map(({ name }) => name));
      for (const name of ['', ...listed.map((testCase) => testCase.name)]) names.delete(name);
      for (const name of names) {
        const id = `${first.id.slice(0, first.id.indexOf('#unit:'))}#unit:${name}`;
        const own = reports.filter((report) => report.name === name);
        results.push({ case: { ...first, id, name, line: 1 }, ...outcomeOf(program, own), trace: {} });
      }
    }
    return results;
  }
}

function outcomeOfCase(
  testCase: UnitCase,
  { program, listed }: Started,
  { label, reports }: FileRun,
): Outcome {
  const own = reportsOn(testCase, listed, reports);
  if (own.length > 0) return outcomeOf(program, own);
  // A test with no report of its own takes the result of a group that failed or was skipped as a whole.
  const groups = reports.filter(
    ({ name, status }) =>
      name === '' || (status === 'failed' && !listed.some((other) => other.name === name)),
  );
  if (groups.length > 0) return outcomeOf(program, groups);
  return skipped(l10n.t('{0} did not run a test of this name.', label));
}

function reportsOn(
  testCase: UnitCase,
  listed: readonly TestCase[],
  reports: readonly UnitReport[],
): readonly UnitReport[] {
  if (testCase.isWholeFile) return reports;
  const named = reports.filter(({ name }) => name === testCase.name);
  const namesakes = listed.filter(({ name }) => name === testCase.name);
  // Two suites may each have a test of one name; they are reported in the order of the file.
  const own = named.length === namesakes.length && named[namesakes.findIndex(({ id }) => id === testCase.id)];
  return own ? [own] : named;
}

function outcomeOf(program: Program, reported: readonly UnitReport[]): Outcome & { durationMs: number } {
  const reports = reported.map((report) => withMissingPackageAsError(program, report));
  const status = WORST_FIRST.find((worst) => reports.some((report) => report.status === worst)) ?? 'skipped';
  const said = reports.filter((report) => report.status === status).map(({ message }) => message);
  return {
    status,
    message:
      said.filter(Boolean).join('\n') ||
      (status === 'skipped' ? l10n.t('The test is marked to be skipped.') : ''),
    durationMs: Math.round(sumOf(reports, ({ durationMs }) => durationMs)),
  };
}
