import * as l10n from '@vscode/l10n';
import type { Skill } from '../skill/skill';
import { UserError } from '../base/faults';
import { isInside, selfAndParents } from '../base/paths';
import { findProgram, IS_WINDOWS } from '../base/programs';
import type { ScriptSettings } from './environment';

/** The program that runs a `.py`, `.js` or `.sh` file. Throws a `UserError` that says what to install. */
export function interpreterFor(file: string, skill: Skill, settings: ScriptSettings): string {
  const chosen = file.endsWith('.py') ? settings.python : file.endsWith('.sh') ? undefined : settings.node;
  const found = (chosen ? [chosen] : usualInterpreters(file, skill)).map(findProgram).find(Boolean);
  if (found) return found;
  throw new UserError(
    chosen
      ? l10n.t(
          'The chosen interpreter "{0}" was not found, so nothing ran. Install it, or correct its path.',
          chosen,
        )
      : describeMissingInterpreter(file),
  );
}

export function describeMissingInterpreter(file: string): string {
  if (file.endsWith('.py')) {
    return l10n.t(
      'Python was not found, so nothing ran. Install Python 3, or name it in the setting skilldesk.scripts.python or with --python.',
    );
  }
  return file.endsWith('.sh')
    ? l10n.t('Bash was not found, so nothing ran. Install it; on Windows it comes with Git.')
    : l10n.t(
        'Node.js was not found, so nothing ran. Install it, or name it in the setting skilldesk.scripts.node or with --node.',
      );
}

function usualInterpreters(file: string, skill: Skill): string[] {
  if (file.endsWith('.sh')) return ['bash', 'sh'];
  if (!file.endsWith('.py')) return ['node'];
  const environments = [...selfAndParents(skill.folder)]
    .filter((folder) => isInside(skill.boundary, folder))
    .map((folder) => `${folder}/.venv/${IS_WINDOWS ? 'Scripts' : 'bin'}/python`);
  return [...environments, ...(IS_WINDOWS ? ['python', 'py'] : ['python3', 'python'])];
}
