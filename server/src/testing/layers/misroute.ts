import * as l10n from '@vscode/l10n';
import { routableSkillsOf } from '../../engines/routing/filter';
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
    message: [describeChoice(expect, chosen), whyUnreachable(attempt, expect), evidence]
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
  if (chosen === UNLISTED) return l10n.t('The model chose a skill that is not among those on offer here.');
  if (expect.kind === 'none') return l10n.t('"{0}" took this request, but no skill should.', String(chosen));
  if (expect.kind === 'other') return l10n.t('"{0}" took this request, but should not.', String(chosen));
  return chosen === null
    ? l10n.t('No skill took this request, but "{0}" should.', expect.name)
    : l10n.t('"{0}" took this request instead of "{1}".', chosen, expect.name);
}

/** So that nobody rewrites a description that the model never saw. */
function whyUnreachable({ skill, context }: Attempt, expect: Expectation): string | undefined {
  const wanted = expect.kind === 'skill' ? context.registry.resolve(expect.name, skill) : undefined;
  const removal = routableSkillsOf(context.registry, context.setup.host).removed.find(
    ({ file }) => file === wanted?.file,
  );
  return removal && l10n.t('"{0}" is not on offer. {1}', removal.name, removal.reason);
}
