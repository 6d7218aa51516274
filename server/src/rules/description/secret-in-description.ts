import * as l10n from '@vscode/l10n';
import { likelySecretsIn } from '../../base/likely-secrets';
import { skillDescribed, skillPlus } from '../example';
import type { Rule } from '../rule';
import { placeInDescription } from './text';

export const secretInDescription: Rule = {
  id: 'secret-in-description',
  severity: 'warning',
  summary: 'A description holds what looks like a key, a token or a password.',
  explanation: `The description goes to the model's provider with every request, and to everyone who installs the skill.
Revoke the secret, and have the skill read it from the environment. The message never repeats it.`,
  examples: [
    {
      bad: skillDescribed('Use when packing. Signs in with password=Tr4vel9Lugg4ge7.'),
      good: skillPlus(),
    },
  ],
  *check({ skill }) {
    for (const { start, end } of likelySecretsIn(skill.description)) {
      yield {
        ...placeInDescription(skill, start, end),
        message: l10n.t(
          'This looks like a secret, and the description is sent to the model with every request. Remove it and revoke it.',
        ),
      };
    }
  },
};
