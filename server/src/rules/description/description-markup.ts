import * as l10n from '@vscode/l10n';
import { hostThat } from '../../hosts/profiles';
import { skillDescribed } from '../example';
import { replaceFix } from '../fixes';
import { consequenceOf, sentences } from '../consequence';
import { textAt } from '../../base/source';
import type { Skill } from '../../skill/skill';
import type { Problem, Rule } from '../rule';
import { placeInDescription } from './text';

/** As in "/deploy <site> [--force]". */
const USAGE = /(?<![\w/])\/[\w:-]+(?: +(?:<[^<>]{1,60}>|\[[^[\]]{1,60}\]|--?[\w-]+))+/g;

export const descriptionMarkup: Rule = {
  id: 'description-markup',
  severity: 'warning',
  summary: 'A description has text between `<` and `>`.',
  explanation: `Copilot deletes everything from a \`<\` to the next \`>\` before its model sees the description, and a
Claude upload is refused for any \`<\` or \`>\`, even in \`a -> b\`. Use plain words. Losing only the
arguments of a slash command does little harm, and is info.`,
  examples: [
    {
      bad: skillDescribed('Writes a packing list. Use when the user asks what to take to <city>.'),
      good: skillDescribed('Writes a packing list. Use when the user asks what to take to a city.'),
    },
  ],
  *check(context) {
    const { skill, hosts } = context;
    const start = skill.description.indexOf('<');
    const end = start < 0 ? 0 : skill.description.indexOf('>', start + 2) + 1;
    if (!/[<>]/.test(skill.description)) return;
    const dropped = consequenceOf(context, ['description-has-tag']);
    if (end === 0) {
      if (dropped) yield loneBracket(skill, dropped);
      return;
    }
    const deleter = hostThat('deletesTagsInDescription', hosts);
    if (!dropped && !deleter) return;
    const place = placeInDescription(skill, start, end);
    const word = /^<([\p{L}\p{N}_ -]+)>$/u.exec(textAt(place.source, place.span))?.[1];
    const isOnlyUsage = !/<[^>]+>/.test(skill.description.replace(USAGE, ''));
    yield {
      ...place,
      severity: dropped ? 'error' : isOnlyUsage ? 'info' : 'warning',
      message: sentences(
        l10n.t('This text between < and > looks like a tag.'),
        dropped,
        deleter && l10n.t('{0} deletes it from the description.', deleter.label),
        l10n.t('Use plain words.'),
      ),
      fixes: () => (word ? [replaceFix(place, `(${word})`)] : []),
    };
  },
};

function loneBracket(skill: Skill, consequence: string): Problem {
  const at = skill.description.search(/[<>]/);
  return {
    ...placeInDescription(skill, at, at + 1),
    severity: 'error',
    message: sentences(l10n.t('The description holds < or >.'), consequence, l10n.t('Use plain words.')),
  };
}
