import * as l10n from '@vscode/l10n';
import type { Skill } from '../skill/skill';
import { UserError } from '../base/faults';
import { isInside, selfAndParents } from '../base/paths';
import { runProcess, type ProcessOptions, type ProcessResult } from '../base/process';
import { findProgram, IS_WINDOWS } from '../base/programs';
import type { ScriptSettings } from './environment';
import { pythonsOnWindows, shellsOnWindows } from './windows';

type Language = 'python' | 'node' | 'bash';

interface Interpreter {
  readonly language: Language;
  readonly program: string;
}

// What answers for Python where there is none: the Store's stub, Windows' launcher and macOS's shim.
const NO_PYTHON = /^(Python was not found|No installed Python found|xcode-select: |xcrun: error)/;
/** The stub's message is translated, but its exit code is always this. */
const STORE_STUB_EXIT_CODE = 9009;

/** What runs a `.py`, `.js` or `.sh` file. Throws a `UserError` that says what to install. */
export function interpreterFor(file: string, skill: Skill, settings: ScriptSettings): Interpreter {
  const language = file.endsWith('.py') ? 'python' : file.endsWith('.sh') ? 'bash' : 'node';
  const chosen = settings[language];
  const program = (chosen ? [chosen] : usualPrograms(language, skill)).map(findProgram).find(Boolean);
  if (program) return { language, program };
  throw new UserError(
    chosen
      ? l10n.t(
          'The chosen interpreter "{0}" was not found, so nothing ran. Install it, or correct its path.',
          chosen,
        )
      : describeMissing(language),
  );
}

/** As `runProcess`, and rejects with a `UserError` when the interpreter turns out to be a placeholder. */
export async function runInterpreter(
  { language, program }: Interpreter,
  options: Omit<ProcessOptions, 'program'>,
): Promise<ProcessResult> {
  // In VS Code our own Node is Electron, which would otherwise open a window.
  const isElectron = program === process.execPath && process.versions.electron !== undefined;
  const env = isElectron ? { ...options.env, ELECTRON_RUN_AS_NODE: '1' } : options.env;
  const result = await runProcess({ ...options, program, env });
  if (language === 'python' && isFromPlaceholder(result)) throw new UserError(describeMissing(language));
  return result;
}

export function isFromPlaceholder({ exitCode, stdout, stderr }: ProcessResult): boolean {
  return exitCode === STORE_STUB_EXIT_CODE ? !stdout : exitCode !== 0 && NO_PYTHON.test(stderr || stdout);
}

function describeMissing(language: Language): string {
  switch (language) {
    case 'python':
      return l10n.t(
        'Python was not found, so nothing ran. Install Python 3, or name it in the setting skilldesk.scripts.python or with --python.',
      );
    case 'bash':
      return l10n.t(
        "Bash was not found, so nothing ran. Install it, or name it in the setting skilldesk.scripts.bash or with --bash. On Windows, use the Bash that comes with Git: WSL's cannot open Windows paths.",
      );
    case 'node':
      return l10n.t(
        'Node.js was not found, so nothing ran. Install it, or name it in the setting skilldesk.scripts.node or with --node.',
      );
  }
}

function usualPrograms(language: Language, skill: Skill): string[] {
  if (language === 'node') return ['node', process.execPath];
  if (language === 'bash') return IS_WINDOWS ? shellsOnWindows(process.env) : ['bash', 'sh'];
  const environments = [...selfAndParents(skill.folder)]
    .filter((folder) => isInside(skill.boundary, folder))
    .map((folder) => `${folder}/.venv/${IS_WINDOWS ? 'Scripts' : 'bin'}/python`);
  return [...environments, ...(IS_WINDOWS ? pythonsOnWindows(process.env) : ['python3', 'python'])];
}
