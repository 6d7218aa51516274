import * as l10n from '@vscode/l10n';
import { UserError } from '../base/faults';

const MAX_NESTING = 100;
const MAX_ALIASED_VALUES = 10_000;

export function nestingError(): UserError {
  return new UserError(
    l10n.t('Values are nested more than {0} levels deep, so none was read. Flatten them.', MAX_NESTING),
  );
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw nestingError();
}

export function checkAliasedValues(count: number): void {
  if (count <= MAX_ALIASED_VALUES) return;
  throw new UserError(
    l10n.t(
      'YAML aliases expand to more than {0} values, so none was read. Use fewer aliases.',
      MAX_ALIASED_VALUES,
    ),
  );
}
