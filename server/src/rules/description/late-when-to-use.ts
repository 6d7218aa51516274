import * as l10n from '@vscode/l10n';
import { skillDescribed } from '../example';
import type { Rule } from '../rule';
import { firstCueIn } from './cues';
import { saysWhenElsewhere } from './no-when-to-use';
import { isWorthAdvice, placeInDescription } from './text';

const WHAT =
  'Writes a packing list that is sorted by bag, by day and by season, with quantities for the length of the trip, spare clothes for children, adapters for the sockets of each country, the papers that each border asks for, and a last check for the morning of departure.';
const WHEN = 'Use when the user asks what to pack.';

export const lateWhenToUse: Rule = {
  id: 'late-when-to-use',
  severity: 'info',
  summary: 'A description says when to use the skill only after 250 characters.',
  explanation: `When a listing is shortened, descriptions lose their ends, and older versions of Claude Code kept only the
first 250 characters. Put the trigger early. The limit is \`limits.whenToUseCharacters\`.`,
  examples: [{ bad: skillDescribed(`${WHAT} ${WHEN}`), good: skillDescribed(`${WHEN} ${WHAT}`) }],
  *check(context) {
    const { skill } = context;
    const limit = context.config.limits.whenToUseCharacters;
    const cue = skill.description.length > limit ? firstCueIn(skill.description) : undefined;
    if (!cue || cue.start <= limit || saysWhenElsewhere(context) || !isWorthAdvice(skill)) return;
    yield {
      ...placeInDescription(skill, cue.start, cue.end),
      message: l10n.t(
        'The description says when to use the skill only after {0} characters, so a shortened listing loses that part. Move it nearer the start.',
        cue.start,
      ),
    };
  },
};
