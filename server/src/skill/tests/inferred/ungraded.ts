import type { EvalCase } from '../case';
import type { Field } from './rows';
import { isEmpty } from './statement';
import { EXPECTATION_KEY } from './words';

/** What an eval expects and nothing grades. `unread` are fields of known meaning that its reader passed over. */
export function ungradedIn(
  fields: readonly Field[],
  unread: readonly Field[],
): Pick<EvalCase, 'ungradedKeys'> {
  const ungradedKeys = fields
    .filter((field) => (field.role ? unread.includes(field) : EXPECTATION_KEY.test(field.key)))
    .flatMap(({ key, value }) => (isEmpty(value) ? [] : key));
  return ungradedKeys.length > 0 ? { ungradedKeys } : {};
}
