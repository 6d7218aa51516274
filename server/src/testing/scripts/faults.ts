import * as l10n from '@vscode/l10n';
import { UserError } from '../../workspace/faults';
import { describeMissingInterpreter } from './interpreter';
import { MAX_OUTPUT_BYTES, type Finished } from './process';

/** The skill was measured and misbehaved, so its case fails. Any other error means it was not measured. */
export class SkillFault extends Error {}

// The stand-ins for Python that Windows and macOS ship.
const PLACEHOLDER_PYTHON = /^(Python was not found|xcode-select: |xcrun: error)/;
const MISSING_PACKAGE = /No module named '?([\w.]+)|Cannot find (?:module|package) '(?![./]|\w:)([^'\n]+)'/;

/** Throws when a program failed for want of something on this machine, which says nothing about the skill. */
export function checkEnvironment(file: string, output: string): void {
  if (PLACEHOLDER_PYTHON.test(output)) throw new UserError(describeMissingInterpreter(file));
  const [, pythonModule, nodePackage] = MISSING_PACKAGE.exec(output) ?? [];
  if (pythonModule) {
    throw new UserError(
      l10n.t(
        'The Python module "{0}" is missing, so nothing was measured. Install it with pip, best in a .venv of the project.',
        pythonModule,
      ),
    );
  }
  if (nodePackage)
    throw new UserError(
      l10n.t('The package "{0}" is missing, so nothing was measured. Install it with npm.', nodePackage),
    );
}

export function describeStop(name: string, reason: Finished['stoppedBy'], timeoutSeconds: number): string {
  return reason === 'timeout'
    ? l10n.t('{0} timed out after {1} s and was stopped.', name, timeoutSeconds)
    : l10n.t('{0} printed more than {1} MiB and was stopped.', name, MAX_OUTPUT_BYTES / 2 ** 20);
}

/** The line of an error output that most likely names the cause. */
export function lastLineOf(output: string): string {
  const lines = output
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return lines.findLast((line) => /^(E +|# )?[\w.]*(Error|Exception)\b/.test(line)) ?? lines.at(-1) ?? '';
}
