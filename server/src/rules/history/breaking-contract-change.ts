import * as l10n from '@vscode/l10n';
import { counterpartOf } from '../../project/git/baseline';
import { breakagesBetween, EACH_ITEM, type BreakingChange } from '../../skill/contract-changes';
import type { Registry } from '../../project/registry';
import { entryOf } from '../../formats/node';
import { contractOf, type Contract, type Skill } from '../../skill/skill';
import type { Location } from '../../base/source';
import { skillPlus } from '../example';
import type { Related } from '../finding';
import type { ExampleFiles, Rule } from '../rule';
import { propertyIn } from '../../skill/contract';

const withParameters = (...more: string[]): ExampleFiles =>
  skillPlus(
    'parameters:',
    '  - { name: city, type: string, required: true, description: Where to }',
    ...more,
  );

export const breakingContractChange: Rule = {
  id: 'breaking-contract-change',
  severity: 'warning',
  summary: "A skill's contract has changed since a git ref in a way that breaks a caller.",
  explanation: `Checked only by \`skilldesk check --against REF\`. The finding links the skills that call this one.

| Contract | Breaks a caller |
|---|---|
| Parameters | One is removed or newly required, takes fewer types or values, or has a tighter bound or a new pattern |
| \`output_schema\` | A field is removed, is no longer required, or may have another type |

Keep the old form working, or update the callers and raise the major version.`,
  examples: [
    {
      committed: withParameters(),
      bad: withParameters('  - { name: days, type: integer, required: true, description: How long }'),
      good: withParameters('  - { name: days, type: integer, default: 3, description: How long }'),
    },
  ],
  *check({ skill, registry, baseline }) {
    const before = baseline && counterpartOf(skill, baseline.registry);
    if (!before) return;
    for (const role of ['parameters', 'output'] as const) {
      const [old, fresh] = [before, skill].map((one) => contractOf(one, role));
      if (!old?.schema || !fresh?.schema) continue;
      for (const breakage of breakagesBetween(old.schema, fresh.schema, role)) {
        const message = l10n.t(
          '{0} This breaks callers written for {1}. Keep the old form working, or update them.',
          describe(breakage, role),
          baseline.ref,
        );
        yield { ...locate(fresh, breakage), message, related: callersOf(registry, skill) };
      }
    }
  },
};

function describe(breakage: BreakingChange, role: Contract['role']): string {
  const name = breakage.path.join('.').replaceAll(`.${EACH_ITEM}`, EACH_ITEM) || role;
  switch (breakage.kind) {
    case 'removed':
      return role === 'parameters'
        ? l10n.t('The parameter "{0}" was removed.', name)
        : l10n.t('The result no longer has "{0}".', name);
    case 'required':
      return l10n.t('The parameter "{0}" is now required.', name);
    case 'optional':
      return l10n.t('The result may now lack "{0}".', name);
    case 'type':
      return l10n.t('The type of "{0}" changed from {1} to {2}.', name, breakage.before, breakage.after);
    case 'values':
      return l10n.t('"{0}" no longer accepts {1}.', name, breakage.values.join(', '));
    case 'constraint':
      return l10n.t('"{0}" is now limited by {1}.', name, breakage.constraint);
  }
}

/** The name of the property concerned, or of the nearest one around it that is still written. */
function locate({ document, node, declaredAt }: Contract, { path }: BreakingChange): Location {
  let [location, schema] = [declaredAt, node];
  for (const step of path) {
    const entry = step === EACH_ITEM ? entryOf(schema, 'items') : propertyIn(schema, step);
    if (!document || !entry) break;
    [location, schema] = [{ source: document.source, span: entry.keySpan }, entry.value];
  }
  return location;
}

function callersOf(registry: Registry, skill: Skill): Related[] {
  return registry.skills.flatMap((caller) =>
    caller.needs
      .filter(({ text }) => registry.resolve(text, caller) === skill)
      .map(({ source, span }) => ({ source, span, message: l10n.t('{0} calls it here.', caller.name) })),
  );
}
