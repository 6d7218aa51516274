import * as l10n from '@vscode/l10n';
import { textFilesOf } from '../../project/skill-files';
import { secretsIn } from '../../skill/contents/secrets';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { capped } from '../limits';
import { isAmongTests, overlaps, valuePlace } from '../places';
import type { Problem, Rule } from '../rule';

const MAX_PLACES = 20;
const skill = skillWith([NAME, DESCRIPTION], 'Read the saved trips from the database in `db.env`.');
// A kind of key that vsce does not know, since it refuses to package the page of this rule otherwise.
const database = (key: string): string => `ACCESS_KEY=${key}\n`;

export const secretInFile: Rule = {
  id: 'secret-in-file',
  severity: 'warning',
  summary: 'A file of the skill holds a key, a token or a password.',
  explanation: `Everyone who installs the skill gets its files, and the model sends what it reads to its provider. Every
text file that git does not ignore is searched with secretlint's recommended rules, and for the keys of some model providers.
Placeholders are left alone, and a secret among tests gets info. The message never repeats the secret.`,
  examples: [
    {
      bad: { ...skill, 'pack-list/db.env': database('LTAITr4vel9Lugg4ge7Zq2') },
      good: { ...skill, 'pack-list/db.env': database('${TRIPS_KEY}') },
    },
  ],
  check: ({ skill, registry }) =>
    textFilesOf(registry, skill).flatMap((source) => {
      const secrets = secretsIn(source);
      if (secrets.length === 0) return [];
      // The description has a rule of its own.
      const { source: described, span: description } = valuePlace(skill, 'description');
      const problems = secrets
        .filter(({ span }) => source !== described || !overlaps(span, description))
        .map(({ span, kind }): Problem => ({
          source,
          span,
          severity: isAmongTests(skill, source.path) ? 'info' : 'warning',
          message: l10n.t(
            'This looks like a secret ({0}), which everyone who gets the skill can read. Revoke it, and read it from the environment.',
            kind,
          ),
        }));
      return capped(problems, MAX_PLACES);
    }),
};
