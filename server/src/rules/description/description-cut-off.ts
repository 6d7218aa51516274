import * as l10n from '@vscode/l10n';
import { skillDescribed, skillPlus } from '../example';
import type { Rule } from '../rule';
import { isWorthAdvice, placeInDescription } from './text';

export const descriptionCutOff: Rule = {
  id: 'description-cut-off',
  severity: 'warning',
  summary: 'A description ends in "...".',
  explanation: `A generator or an importer has cut the text to a length. The lost end is usually the part that says when to
use the skill. Dots that end a quoted request or a list are left alone.`,
  examples: [
    { bad: skillDescribed('Writes a packing list for a trip. Use when the user as...'), good: skillPlus() },
  ],
  *check({ skill }) {
    const { description } = skill;
    const dots = /(?:\.{3}|…{1,2})$/.exec(description.slice(-3))?.[0];
    if (!dots || !isWorthAdvice(skill)) return;
    const start = description.length - dots.length;
    if (/(?:\betc|\band more|\bso on|[,、等])\.? ?$/.test(description.slice(0, start).slice(-12))) return;
    yield {
      ...placeInDescription(skill, start),
      message: l10n.t(
        'The description is cut off here, so the model never sees the rest. Write it out in full.',
      ),
    };
  },
};
