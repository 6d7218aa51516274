import { whyUnloadable } from '../../catalog/losses';
import type { Skill } from '../../skill/skill';
import type { Attempt } from '../attempt';
import type { Outcome } from '../result';

/** A host that the user chose answers for itself. */
export function failIfUnloadable({ context }: Attempt, skill: Skill): Outcome | undefined {
  const { registry, options, engines } = context;
  const message = (options.host ?? engines.router.host) ? undefined : whyUnloadable(registry, skill);
  return message ? { status: 'failed', message, routing: { choices: [null], chosen: null } } : undefined;
}
