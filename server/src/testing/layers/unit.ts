import * as l10n from '@vscode/l10n';
import { UserError } from '../../workspace/faults';
import { needsTrust, skipped, type Attempt } from '../attempt';
import type { TestCase, UnitCase } from '../case';
import { casesOf } from '../files/find';
import type { CaseResult, Outcome, Status } from '../result';
import { checkEnvironment, describeStop, lastLineOf } from '../scripts/faults';
import { runUnitFile, UNIT_TIMEOUT_SECONDS, type FileRun } from '../unit/run-file';
import type { UnitReport } from '../unit/runner';

const WORST_FIRST: readonly Status[] = ['failed', 'errored', 'passed', 'skipped'];

interface Started {
  readonly first: UnitCase;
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
      listed: casesOf(registry, attempt.skill).filter((listed) => listed.file === file),
      run: runUnitFile(testCase, attempt.skill, options.scripts, options.signal),
    };
    this.started.set(file, started);
    const run = await started.run;
    const { label: name, stdout, stderr, exitCode, durationMs } = run;
    const isSound = isAccountedFor(run);
    const reports = reportsOn(testCase, started.listed, run.reports);
    const outcome = isSound && reports.length > 0 ? outcomeOf(reports) : undefined;
    if (outcome?.status !== 'passed') attempt.addStep({ name, stdout, stderr, exitCode, durationMs });
    if (outcome) return outcome;
    if (!isSound) throw whyUnsound(file, run);
    return skipped(l10n.t('{0} did not run a test of this name.', name));
  }

  /** Tests whose names are made as they run. They count whenever their whole file was asked for. */
  async unlisted(chosen: readonly TestCase[]): Promise<CaseResult[]> {
    const chosenIds = new Set(chosen.map(({ id }) => id));
    const results: CaseResult[] = [];
    for (const { first, listed, run } of this.started.values()) {
      if (first.isWholeFile || !listed.every(({ id }) => chosenIds.has(id))) continue;
      const { reports } = await run.catch(() => ({ reports: [] }));
      const names = new Set(reports.map(({ name }) => name));
      for (const name of ['', ...listed.map((testCase) => testCase.name)]) names.delete(name);
      for (const name of names) {
        const testCase = {
          ...first,
          id: `${first.id.slice(0, first.id.indexOf('#unit:'))}#unit:${name}`,
          name,
          line: 1,
        };
        results.push({
          case: testCase,
          ...outcomeOf(reports.filter((report) => report.name === name)),
          trace: {},
        });
      }
    }
    return results;
  }
}

/** A runner that failed with no test to blame has measured nothing. */
function isAccountedFor({ stoppedBy, exitCode, reports }: FileRun): boolean {
  const isAllSkipped = reports.length > 0 && reports.every(({ status }) => status === 'skipped');
  const hasCulprit = reports.some(({ status }) => status === 'failed' || status === 'errored');
  return !stoppedBy && (exitCode === 0 || hasCulprit || isAllSkipped);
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

function outcomeOf(reports: readonly UnitReport[]): Outcome & { durationMs: number } {
  const status = WORST_FIRST.find((worst) => reports.some((report) => report.status === worst)) ?? 'skipped';
  const said = reports.filter((report) => report.status === status).map(({ message }) => message);
  return {
    status,
    message:
      said.filter(Boolean).join('\n') ||
      (status === 'skipped' ? l10n.t('The test is marked to be skipped.') : ''),
    durationMs: Math.round(reports.reduce((sum, { durationMs }) => sum + durationMs, 0)),
  };
}

function whyUnsound(file: string, { label, stdout, stderr, stoppedBy }: FileRun): UserError {
  if (stoppedBy) return new UserError(describeStop(label, stoppedBy, UNIT_TIMEOUT_SECONDS));
  checkEnvironment(file, stderr + stdout);
  return new UserError(l10n.t('{0} could not run this file. {1}', label, lastLineOf(stdout + stderr)));
}
