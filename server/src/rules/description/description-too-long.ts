import * as l10n from '@vscode/l10n';
import type { HostId } from '../../hosts/ids';
import { readersOf } from '../../hosts/keys';
import { exceeds, lengthIn, type LengthLimit } from '../../hosts/profile';
import { HOSTS } from '../../hosts/profiles';
import { mentionIn } from '../../skill/fields';
import { skillDescribed, skillPlus } from '../example';
import { consequenceOf, labelsOf, sentences } from '../consequence';
import { valuePlace } from '../places';
import type { Context, Rule } from '../rule';
import { placeInDescription } from './text';

interface ExceededLimit extends LengthLimit {
  readonly host: HostId;
}

export const descriptionTooLong: Rule = {
  id: 'description-too-long',
  severity: 'warning',
  summary: "A description is longer than a target host's limit.",
  explanation: `The standard allows 1,024 characters. Beyond that Copilot cuts the text and a Claude upload is refused,
which makes it an error. Claude Code cuts at 1,536, counting \`when_to_use\` too. Each limit is counted in its host's own
unit, and never in bytes. The finding underlines what lies past the lowest limit.`,
  examples: [
    { bad: skillDescribed(`Use when packing ${'socks, shirts, '.repeat(70)}and hats.`), good: skillPlus() },
  ],
  *check(context) {
    const { skill, hosts } = context;
    const { description } = skill;
    const exceeded = exceededLimitsOf(context);
    const [lowest] = exceeded;
    if (lowest) {
      const dropped = consequenceOf(context, ['description-too-long']);
      const cutting = exceeded.filter(
        ({ beyond, host }) => beyond === 'cut' && HOSTS[host].listsDescriptions,
      );
      const cut =
        lowest.unit === 'utf16-units' ? lowest.max : [...description].slice(0, lowest.max).join('').length;
      yield {
        ...placeInDescription(skill, cut),
        severity: dropped ? 'error' : 'warning',
        message: sentences(
          l10n.t(
            'The description has {0} characters, and the limit is {1}.',
            lengthIn(lowest.unit, description),
            lowest.max,
          ),
          dropped,
          ...cutting.map(({ host, max }) => l10n.t('{0} cuts it at {1}.', labelsOf([host]), max)),
          exceeded.some(({ beyond }) => beyond === 'invalid') &&
            l10n.t("The standard's validator rejects it."),
          l10n.t('Move the details into the body.'),
        ),
      };
      return;
    }
    const whenToUse = mentionIn(skill.fields.get('when_to_use'))?.text;
    if (!whenToUse) return;
    for (const host of readersOf('when_to_use', hosts)) {
      const { max = Infinity } = HOSTS[host].descriptionLimit ?? {};
      if (description.length + whenToUse.length <= max) continue;
      yield {
        ...valuePlace(skill, 'when_to_use'),
        message: l10n.t(
          'With the description this makes {0} characters, and {2} cuts the two at {1}. Shorten one of them.',
          description.length + whenToUse.length,
          max,
          HOSTS[host].label,
        ),
      };
    }
  },
};

/** The target hosts' limits that the description is over, lowest first. */
export function exceededLimitsOf({ skill, hosts }: Context): ExceededLimit[] {
  return hosts
    .flatMap((host) => {
      const limit = HOSTS[host].descriptionLimit;
      return limit && exceeds(skill.description, limit) ? [{ ...limit, host }] : [];
    })
    .sort((a, b) => a.max - b.max);
}
