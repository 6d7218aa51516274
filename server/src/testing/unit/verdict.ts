import * as l10n from '@vscode/l10n';
import { nameOf } from '../../base/paths';
import type { Outcome } from '../result';
import type { Program } from '../../runtime/dependencies';
import { causeOfCrash, describeStop } from '../../runtime/faults';
import { outcomeOfFault } from '../attempt';
import { UNIT_TIMEOUT_SECONDS, type FileRun } from './run-file';
import type { UnitReport } from './runner';

// Both languages print the place, the line and a caret above such an error.
const SYNTAX_ERROR =
  /(?:^|[/\\])([^/\\\n]{1,255}?)(?::|", line )\d+\r?\n(?:.*\r?\n){1,3}?(?:E +|# )?(?:Syntax|Indentation|Tab)Error(?!.*export)/m;
const PYTEST_FOUND_NO_TEST = 5;

/** Undefined when the runner went through the file and its reports account for how it ended. */
export function faultOfFile(program: Program, run: FileRun): Outcome | undefined {
  const { label, stdout, stderr, exitCode, stoppedBy, hasExitedEarly, reports } = run;
  if (stoppedBy) return { status: 'failed', message: describeStop(label, stoppedBy, UNIT_TIMEOUT_SECONDS) };
  const isAllSkipped = reports.length > 0 && reports.every(({ status }) => status === 'skipped');
  const hasFailure = reports.some(({ status }) => status === 'failed' || status === 'errored');
  const isCleanExit = exitCode === 0 || exitCode === PYTEST_FOUND_NO_TEST;
  if (hasExitedEarly || (isCleanExit && reports.length === 0)) {
    const message = hasExitedEarly
      ? l10n.t(
          'The process exited before the tests of this file had finished. Remove the call to exit from the code that they load.',
        )
      : l10n.t(
          '{0} ran no test in this file. Check that its tests are defined, and that nothing exits before they run.',
          label,
        );
    return { status: 'failed', message };
  }
  if (exitCode === 0 || hasFailure || (isCleanExit && isAllSkipped)) return undefined;
  const output = `${stderr}\n${stdout}`.trim();
  const isTestBroken = SYNTAX_ERROR.exec(output)?.[1] === nameOf(program.file);
  try {
    const message = l10n.t('{0} could not run this file. {1}', label, causeOfCrash(program, output));
    return { status: isTestBroken ? 'errored' : 'failed', message };
  } catch (error) {
    return outcomeOfFault(error);
  }
}

/** A test that failed because a declared package is missing has measured nothing. */
export function withMissingPackageAsError(program: Program, report: UnitReport): UnitReport {
  try {
    if (report.status === 'failed') causeOfCrash(program, report.message);
    return report;
  } catch (error) {
    return { ...report, ...outcomeOfFault(error) };
  }
}
