import * as l10n from '@vscode/l10n';
import { hostThat } from '../../hosts/profiles';
import { skillDescribed } from '../example';
import { replaceFix } from '../fixes';
import { consequenceOf, sentences } from '../consequence';
import { textAt } from '../../base/source';
import type { Rule } from '../rule';
import { placeInDescription } from './text';

/** As in `<city>`, `<from> <to>` and `<owner/repo|url>`. */
const PLACEHOLDER = /<(?![\s\d=])[^<>\s]{1,40}(?: [^<>\s]{1,20}){0,2}>/g;

export const descriptionMarkup: Rule = {
  id: 'description-markup',
  severity: 'warning',
  summary: 'A description has text between `<` and `>`.',
  explanation: `Copilot deletes everything from a \`<\` to the next \`>\` before its model sees the description, and a
Claude upload is refused for any \`<\` or \`>\`, even in \`a -> b\`. Use plain words. It is an error for a skill that
targets \`claude-api\`, and in \`skilldesk pack\`. Elsewhere, losing only a placeholder such as \`<city>\` does little harm, and is info.`,
  examples: [
    {
      bad: skillDescribed('Writes a packing list. Use for trips of <3 days, or with >2 bags.'),
      good: skillDescribed('Writes a packing list. Use for trips of under 3 days, or with over 2 bags.'),
    },
  ],
  *check(context) {
    const { skill, hosts } = context;
    const start = skill.description.indexOf('<');
    const end = start < 0 ? 0 : skill.description.indexOf('>', start + 2) + 1;
    if (!/[<>]/.test(skill.description)) return;
    const dropped = consequenceOf(context, ['description-has-tag']);
    if (end === 0) {
      const at = skill.description.search(/[<>]/);
      const message = sentences(l10n.t('The description holds < or >.'), dropped, l10n.t('Use plain words.'));
      if (dropped) yield { ...placeInDescription(skill, at, at + 1), severity: 'error', message };
      return;
    }
    const deleter = hostThat('deletesTagsInDescription', hosts);
    if (!dropped && !deleter) return;
    const place = placeInDescription(skill, start, end);
    const word = /^<([\p{L}\p{N}_ -]+)>$/u.exec(textAt(place.source, place.span))?.[1];
    const losesLittle = !/<[^>]+>/.test(skill.description.replace(PLACEHOLDER, ''));
    yield {
      ...place,
      severity: dropped ? 'error' : losesLittle ? 'info' : 'warning',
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
