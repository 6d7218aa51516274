import * as l10n from '@vscode/l10n';
import type { Registry } from '../project/registry';
import { setFieldEverywhere } from '../skill/set-field';
import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import type { Rewrite } from './improvement';

/** Worked out from the files as they are now, which the author may have edited while the model worked. */
export function changesFor(registry: Registry, rewrites: readonly Rewrite[]): FileChange[] {
  return rewrites.flatMap(({ file, name, before, after }) => {
    const skill = registry.ownerOf(file);
    if (skill?.description === before)
      return before === after ? [] : setFieldEverywhere(skill, 'description', after);
    throw new UserError(
      l10n.t(
        'The description of {0} has changed since this rewrite was measured, so nothing was replaced. Improve it again.',
        name,
      ),
    );
  });
}
