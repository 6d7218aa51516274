import * as l10n from '@vscode/l10n';
import { FRONTMATTER_KEYS } from '../hosts/keys';
import { UserError } from '../base/faults';
import { childPath } from '../base/paths';
import type { Workspace } from '../base/workspace';

const MAX_LENGTH = FRONTMATTER_KEYS.get('name')?.maxLength ?? Infinity;
const STANDARD_NAME = /^[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u;
const OWN_AGENT_NAME = /^[\p{L}\d]+([-_.][\p{L}\d]+)*$/u;
// YAML would not read it as text, a test's `expect` gives it another meaning, or Windows has no such folder.
const RESERVED =
  /^([\d._-]+|[\d.]+e-?\d+|0[xob][\da-f]+|true|false|null|yes|no|on|off|none|other|con|prn|aux|nul|(com|lpt)\d)$/i;

/** Throws unless the name can stand unquoted in any file and name a folder anywhere. */
export function checkSkillName(name: string, isForOwnAgent: boolean): void {
  if (Array.from(name).length > MAX_LENGTH)
    throw new UserError(l10n.t('A name may have at most {0} characters. Shorten it.', MAX_LENGTH));
  if (isForOwnAgent && !OWN_AGENT_NAME.test(name))
    throw new UserError(l10n.t('Use letters and digits, with single hyphens or underscores between words.'));
  if (!isForOwnAgent && !STANDARD_NAME.test(name))
    throw new UserError(l10n.t('Use lowercase letters and digits, with single hyphens between words.'));
  if (RESERVED.test(name))
    throw new UserError(
      l10n.t('"{0}" has another meaning in YAML, in tests or on Windows. Choose another name.', name),
    );
}

export function checkUnused(workspace: Workspace, folder: string, name: string): void {
  if (workspace.kindOf(childPath(folder, name)))
    throw new UserError(l10n.t('"{0}" already exists in {1}. Choose another name.', name, folder));
}
