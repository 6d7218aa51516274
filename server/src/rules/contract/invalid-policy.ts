import * as l10n from '@vscode/l10n';
import { asList, nodeAt } from '../../formats/node';
import { subschemasOf } from '../../formats/schema/walk';
import { readersOf } from '../../hosts/keys';
import { mentionOf } from '../../skill/mention';
import { POLICY_KEYS, policyOf } from '../../skill/policy';
import type { Skill } from '../../skill/skill';
import { skillPlus } from '../example';
import { problemOfValue } from '../project/invalid-config';
import type { Context, Problem, Rule } from '../rule';
import { unknownWord } from '../spelling';
import { keysOf } from './schema-faults';

const parameters = 'parameters: [{ name: trip_id, type: string, description: The trip }]';

export const invalidPolicy: Rule = {
  id: 'invalid-policy',
  severity: 'warning',
  summary: '`retries`, `fallback`, `cache` or `limits` has a value that cannot be used.',
  explanation: `These keys say [how a skill is called](../serving.md#retries-fallback-cache-and-limits). A value that cannot
be used is ignored, so the skill would run without the limit or the safety net that it declares. A skill of instructions
alone is not checked, unless it is for an agent of your own.`,
  examples: [
    {
      bad: skillPlus(parameters, 'limits: { rate: 60 }'),
      good: skillPlus(parameters, 'limits: { rate: 60/minute }'),
    },
    {
      bad: skillPlus(parameters, 'limits: { concurrency: 1, per: trip }'),
      good: skillPlus(parameters, 'limits: { concurrency: 1, per: trip_id }'),
    },
  ],
  check(context) {
    const { skill } = context;
    const problems: Problem[] = [];
    if (!hasPolicy(context)) return problems;
    for (const [key, reader] of Object.entries(POLICY_KEYS)) {
      const { source = skill.source, value } = skill.fields.get(key) ?? {};
      reader.read(value, { source, report: (fault) => problems.push(problemOfValue(source, fault)) });
    }
    const { fallback } = policyOf(skill);
    if (fallback?.text === skill.name) {
      const message = l10n.t(
        'A skill cannot be its own fallback, so this is ignored. To try again, use "retries".',
      );
      problems.push({ source: fallback.source, span: fallback.span, message });
    }
    return [...problems, ...perProblems(skill)];
  },
};

/** In a skill that is never called, the same keys may mean anything. */
export function hasPolicy({ skill, hosts }: Pick<Context, 'skill' | 'hosts'>): boolean {
  return (
    skill.shape !== 'instruction' || (skill.fields.has('fallback') && readersOf('fallback', hosts).length > 0)
  );
}

function* perProblems({ fields, parameters: contract }: Skill): Generator<Problem> {
  const field = fields.get('limits');
  if (!field) return;
  const known = subschemasOf(contract ?? {}).flatMap(({ schema }) => keysOf(schema.properties));
  for (const limit of asList(field.value)) {
    const per = mentionOf(field.source, nodeAt(limit, 'per'));
    if (!per) continue;
    const place = { source: per.source, span: per.span };
    if (limit.kind === 'map' && limit.entries.length === 1)
      yield { ...place, message: l10n.t('"per" alone limits nothing. Add "concurrency" or "rate".') };
    if (known.length === 0 || known.includes(per.text)) continue;
    yield unknownWord(place, per.text, known, {
      wrong: l10n.t('There is no parameter "{0}", so all calls share this limit.', per.text),
      remedy: l10n.t('Use one of: {0}.', known.join(', ')),
    });
  }
}
