import * as l10n from '@vscode/l10n';
import { UserError } from '../base/faults';
import { shorten } from '../base/shorten';
import {
  declaresCommand,
  declaresPythonModule,
  lacksDeclaredPackage,
  requirementsFileOf,
  type Program,
} from './dependencies';
import { MAX_OUTPUT_BYTES, type ProcessResult } from '../base/process';

/** The skill itself misbehaved. Any other error says nothing about the skill. */
export class SkillFault extends Error {
  constructor(
    message: string,
    readonly code: 'invalid_input' | 'invalid_output' | 'timeout' | 'crashed' = 'crashed',
  ) {
    super(message);
  }
}

/** The skill never got to do its work, for a reason that has a code of its own. */
export class NotStarted extends UserError {
  constructor(
    message: string,
    readonly code:
      'unknown_skill' | 'invalid_input' | 'missing_config' | 'missing_dependency' | 'busy' | 'rate_limited',
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

const MAX_CAUSE_LENGTH = 1000;

const NAMES_ERROR = /^((E +|# |INTERNALERROR> )?[\w.]*(Error|Exception)\b|Cannot find module)/;
const MISSING_MODULE = /No module named '?([\w.]+)/;
const MISSING_PACKAGE = /Cannot find (?:module|package) '(?![./#]|\w:)([^'\n]+)'/;
const MISSING_COMMAND = /([\w.-]+): (?:command )?not found/;
// The import that failed stands in an installed library, so that library is not installed whole.
const IMPORTED_BY_LIBRARY =
  /site-packages.*\n.*\bimport\b.*\n(E +)?ModuleNotFoundError|(Require stack:\s+(# )?- |imported from ).*node_modules/;

/**
 * The cause of a crash, from its error output.
 * Throws a `UserError` when the cause is something that this machine lacks, which says nothing about the skill.
 */
export function causeOfCrash(program: Program, output: string): string {
  const cause = lastLineOf(output);
  const [module, nodePackage, command] = [MISSING_MODULE, MISSING_PACKAGE, MISSING_COMMAND].map(
    (pattern) => pattern.exec(cause)?.[1],
  );
  const isLibraryFault = IMPORTED_BY_LIBRARY.test(output);
  const lacks = (message: string): NotStarted => new NotStarted(message, 'missing_dependency');
  if (module && (isLibraryFault || declaresPythonModule(program, module))) {
    const list = requirementsFileOf(program);
    throw lacks(
      list
        ? l10n.t(
            'The Python module "{0}" is missing, so the script could not run. Install it with pip from {1}, preferably in the project\'s .venv: {2}',
            module,
            list,
            installCommand(program, list),
          )
        : l10n.t(
            'The Python module "{0}" is missing, so the script could not run. Install it with pip, preferably in the project\'s .venv.',
            module,
          ),
    );
  }
  if (nodePackage && (isLibraryFault || lacksDeclaredPackage(program, nodePackage)))
    throw lacks(
      l10n.t('The package "{0}" is missing, so the script could not run. Install it with npm.', nodePackage),
    );
  if (command && declaresCommand(program, command))
    throw lacks(l10n.t('The program "{0}" is missing, so the script could not run. Install it.', command));
  if (!module && !nodePackage) return cause;
  const install = module
    ? installCommand(program, requirementsFileOf(program) ?? `${program.skill.folder}/requirements.txt`)
    : 'npm install';
  const list = module ? 'requirements.txt' : 'package.json';
  return `${cause}\n${l10n.t('Correct the import or, if it names a package, declare that in {0} and install it: {1}', list, install)}`;
}

function installCommand({ interpreter = 'python' }: Program, list: string): string {
  const quoted = (path: string): string =>
    /^[\w./:\\-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  return `${quoted(interpreter)} -m pip install -r ${quoted(list)}`;
}

export function describeStop(
  name: string,
  reason: ProcessResult['stoppedBy'],
  timeoutSeconds: number,
): string {
  return reason === 'timeout'
    ? l10n.t('{0} timed out after {1} s and was stopped.', name, timeoutSeconds)
    : l10n.t('{0} printed more than {1} MiB and was stopped.', name, MAX_OUTPUT_BYTES / 2 ** 20);
}

/** The line of an error output that most likely names the cause. */
function lastLineOf(output: string): string {
  const lines = output
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return shorten(lines.findLast((line) => NAMES_ERROR.test(line)) ?? lines.at(-1) ?? '', MAX_CAUSE_LENGTH);
}
