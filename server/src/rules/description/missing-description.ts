import * as l10n from '@vscode/l10n';
import { entryOf } from '../../formats/node';
import { NAME, skillPlus, skillWith } from '../example';
import { isAbsenceExplained, isBlank } from '../frontmatter/keys';
import { cutIn } from '../frontmatter/yaml-cuts-text';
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
    const { skill } = context;
    const isOwn = isForOwnAgentOnly(context);
    const entry = isOwn
      ? skill.fields.get('description')
      : entryOf(skill.markdown?.frontmatter?.root, 'description');
    if (!isBlank(entry) || (!isOwn && !skill.markdown?.frontmatter)) return;
    if (isAbsenceExplained(skill, 'description') || (entry && cutIn(skill.source, entry))) return;
    yield {
      ...valuePlace(skill, 'description'),
      ...verdict(context, ['no-description', 'description-not-text'], {
        wrong: l10n.t('This skill has no description.'),
        harmless: l10n.t('A model has little to choose it by.'),
        remedy: l10n.t('Say what it does and when to use it.'),
        otherwise: isOwn ? 'warning' : 'error',
      }),
    };
  },
};
