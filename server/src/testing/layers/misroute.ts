import * as l10n from '@vscode/l10n';
import { routableSkillsOf } from '../../engines/routing/filter';
import { HOSTS } from '../../hosts/profiles';
import { locateField } from '../../skill/skill';
import { positionAt } from '../../base/source';
import type { Attempt } from '../attempt';
import type { Expectation } from '../../skill/tests/case';
import { UNLISTED, type Outcome } from '../result';

/** The failure of a request that went to `chosen`, which is null for no skill. */
export function misrouted(
  attempt: Attempt,
  expect: Expectation,
  chosen: string | null,
  evidence: string,
): Outcome {
  const { skill, context } = attempt;
  const taker = chosen === null ? undefined : context.registry.resolve(chosen, skill);
  const description = taker && locateField(taker, 'description');
  const expected = expect.kind === 'skill' ? expect.name : expect.kind;
  return {
    status: 'failed',
    message: [describeChoice(expect, chosen), whyWithheld(attempt, expect), evidence]
      .filter(Boolean)
      .join(' '),
    diff: { expected, actual: chosen ?? 'none' },
    rival: description && {
      name: taker.name,
      file: description.source.path,
      line: positionAt(description.source, description.span.start).line + 1,
    },
  };
}

function describeChoice(expect: Expectation, chosen: string | null): string {
  if (chosen === UNLISTED) return l10n.t('The model chose a skill that is not in its listing.');
  if (expect.kind === 'none') return l10n.t('"{0}" took this request, but no skill should.', String(chosen));
  if (expect.kind === 'other') return l10n.t('"{0}" took this request, but should not.', String(chosen));
  return chosen === null
    ? l10n.t('No skill took this request, but "{0}" should.', expect.name)
    : l10n.t('"{0}" took this request instead of "{1}".', chosen, expect.name);
}

/** Why the host keeps the expected skill, or its description, from the model. No rewording would help then. */
export function whyWithheld({ skill, context }: Attempt, expect: Expectation): string | undefined {
  const { registry, setup } = context;
  if (expect.kind !== 'skill') return undefined;
  const { entryOf, removed } = routableSkillsOf(registry, setup.host);
  const offered = registry.named(expect.name).flatMap((namesake) => entryOf.get(namesake) ?? []);
  if (offered.some(({ listed }) => listed !== '')) return undefined;
  const [nameOnly] = offered;
  if (nameOnly) {
    const { label } = HOSTS[setup.host];
    return nameOnly.loss === 'description'
      ? l10n.t(
          'The listing of {0} is over budget, so the model sees only the name of "{1}". Shorten or remove other skills.',
          label,
          expect.name,
        )
      : l10n.t('{0} shows the model no description of "{1}".', label, expect.name);
  }
  const wanted = registry.resolve(expect.name, skill);
  const removal = removed.find(({ file }) => file === wanted?.file);
  return removal && l10n.t('"{0}" is not offered to the model. {1}', removal.name, removal.reason);
}
