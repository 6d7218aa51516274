import * as l10n from '@vscode/l10n';
import { NAME, skillPlus, skillWith } from '../example';
import { isMissing } from '../frontmatter/keys';
import { isForOwnAgentOnly, verdict } from '../consequence';
import { valuePlace } from '../places';
import type { Rule } from '../rule';

export const missingDescription: Rule = {
  id: 'missing-description',
  severity: 'error',
  summary: 'A skill has no description.',
  explanation: `The description is all that a model knows of a skill when it chooses one. Without it, hosts drop the skill,
hide it, or list it under the first line of its text.`,
  examples: [{ bad: skillWith([NAME]), good: skillPlus() }],
  *check(context) {
    if (!isMissing(context, 'description')) return;
    yield {
      ...valuePlace(context.skill, 'description'),
      ...verdict(context, ['no-description', 'description-not-text'], {
        wrong: l10n.t('This skill has no description.'),
        harmless: l10n.t('A model has little to choose it by.'),
        remedy: l10n.t('Say what it does and when to use it.'),
        otherwise: isForOwnAgentOnly(context) ? 'warning' : 'error',
      }),
    };
  },
};
