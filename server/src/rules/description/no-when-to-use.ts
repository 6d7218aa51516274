import * as l10n from '@vscode/l10n';
import { HOST_IDS } from '../../hosts/ids';
import { readersOf } from '../../hosts/keys';
import { includesKind } from '../../hosts/profiles';
import { blocksOf } from '../../skill/markdown';
import { skillDescribed, skillPlus } from '../example';
import { isForOwnAgentOnly, labelsOf, programsAmong } from '../consequence';
import { valuePlace } from '../places';
import type { Context, Problem, Rule } from '../rule';
import { firstCueIn, OTHER_LANGUAGE } from './cues';
import { onlyRepeatsName, statesTask } from './task';
import { isWorthAdvice } from './text';

const WHEN_HEADING =
  /when to (use|apply|activate|invoke)(?! (other|which|what|each))|use this skill when|何时使用|使用时机|触发条件|[适使]用场景/i;

export const noWhenToUse: Rule = {
  id: 'no-when-to-use',
  severity: 'warning',
  summary: 'A description never says when to use the skill.',
  explanation: `A model chooses a skill by its name and description alone; a "When to use" section in the body is read only
afterwards. Name the requests or situations that call for the skill. A description that starts with its task, such as "Implement
tracing with Jaeger", is worded like a request and is left alone. The finding is info, or a warning when the description only repeats
the name and the body has such a section.

The rule looks for phrases such as "Use when", "Triggers on", "当……时" and "适用于", and stays silent on other languages
than English and Chinese. \`usage\` and \`examples\` count for your own agent, and \`when_to_use\` for Claude Code. Skills that the model
cannot call are not checked.`,
  examples: [
    { bad: skillDescribed('Packing lists for trips, sorted by bag and by season.'), good: skillPlus() },
  ],
  check: problemsOf,
};

/** Whether every target host reads a key of its own that says when. */
export function saysWhenElsewhere({ skill, hosts }: Context): boolean {
  const isRead = (key: string): boolean => readersOf(key, hosts).length > 0;
  return (
    ((skill.usage.length > 0 || skill.examples.some(({ use }) => use)) && isRead('usage')) ||
    (skill.fields.has('when_to_use') && isRead('when_to_use') && !includesKind(hosts, 'standard'))
  );
}

function problemsOf(context: Context): Problem[] {
  const { skill, hosts } = context;
  const { description, markdown } = skill;
  if (saysWhenElsewhere(context)) return [];
  if (firstCueIn(description) || OTHER_LANGUAGE.test(description) || !isWorthAdvice(skill)) return [];
  if (statesTask(skill)) return [];
  const place = valuePlace(skill, 'description');
  if (skill.fields.has('when_to_use')) {
    const readers = readersOf('when_to_use', HOST_IDS);
    const others = labelsOf(programsAmong(hosts).filter((host) => !readers.includes(host)));
    const message = l10n.t(
      'Only {1} reads "when_to_use", so the model is not told when to use the skill in {0}. Say it in the description.',
      others,
      labelsOf(readers),
    );
    return others ? [{ ...place, message, severity: 'info' }] : [];
  }
  const section =
    markdown &&
    WHEN_HEADING.test(markdown.source.text) &&
    blocksOf(markdown).find((block) => block.kind === 'heading' && WHEN_HEADING.test(block.title));
  if (!section) {
    // A custom agent's model sees the contract too and treats the skill as a tool, so saying what it does is enough.
    if (skill.parameters && isForOwnAgentOnly(context)) return [];
    const message = l10n.t(
      'The description never says when to use the skill, so the model may pass it over. Add "Use when…" with the requests that call for it.',
    );
    return [{ ...place, message, severity: 'info' }];
  }
  const message = l10n.t(
    'Only the body says when to use the skill, and the model reads that after it has chosen. Say it in the description.',
  );
  const related = [{ source: markdown.source, span: section.span, message: l10n.t('Said here') }];
  return [{ ...place, message, related, severity: onlyRepeatsName(skill) ? 'warning' : 'info' }];
}
