import * as l10n from '@vscode/l10n';
import type { Cause } from '../../hosts/load-status';
import type { DataDocument } from '../../formats/node';
import { NAME, skillDescribed, skillPlus, skillWith } from '../example';
import { isForOwnAgentOnly, verdict } from '../consequence';
import { documentsOf } from '../places';
import type { Context, Problem, Rule } from '../rule';
import { problemOf, yamlMistakes } from './yaml';

export const yamlSyntax: Rule = {
  id: 'yaml-syntax',
  severity: 'error',
  summary: 'Frontmatter or a YAML file is not valid YAML.',
  explanation: `Each host has its own parser. Some repair a mistake such as an unquoted colon, others drop the skill
without a word. The finding is an error when a target host drops or misreads the skill, and a warning when all of
them cope, as validators and other hosts may not.

The message names the mistake: an unquoted colon, a tab, a full-width colon, a quote inside quotes, a value that
starts with a special character, a line that is not indented. Most have a safe fix.`,
  examples: [
    {
      bad: skillDescribed('Writes a packing list. Use when: the user asks what to pack.'),
      good: skillDescribed('"Writes a packing list. Use when: the user asks what to pack."'),
    },
    { bad: skillPlus('metadata:', '\towner: travel'), good: skillPlus('metadata:', '  owner: travel') },
    {
      bad: skillWith([NAME, 'description：为旅行列出行李清单。当用户问该带什么时使用。']),
      good: skillDescribed('为旅行列出行李清单。当用户问该带什么时使用。'),
    },
  ],
  *check(context) {
    const frontmatter = context.skill.markdown?.frontmatter;
    for (const document of documentsOf(context.skill)) {
      if (document.faults.length === 0 || document.format !== 'yaml') continue;
      // Past a limit nothing was read, so nothing is known of the hosts.
      const isRefused = document.faults.some(({ code }) => code === 'LIMIT');
      if (document !== frontmatter || isRefused) yield* yamlProblems(document);
      else if (frontmatter.closing) yield* frontmatterProblems(context, document);
    }
  },
  checkFile: ({ document }) => (document?.format === 'yaml' ? yamlProblems(document) : []),
};

export function yamlProblems(document: DataDocument): Problem[] {
  return yamlMistakes(document).map((mistake) => problemOf(document, mistake));
}

function frontmatterProblems(context: Context, document: DataDocument): Problem[] {
  // A host that recovers from the mistake may miss a key that the author did write.
  const causes: Cause[] = ['invalid-yaml'];
  if (context.skill.fields.has('name')) causes.push('no-name');
  if (context.skill.description) causes.push('no-description', 'description-not-text');
  const isOwn = isForOwnAgentOnly(context);
  const rejection = isOwn
    ? l10n.t('A YAML parser rejects the whole frontmatter.')
    : l10n.t('Strict parsers and validators reject the skill.');
  const parses = document.faults.every(({ code }) => code === 'RUN_ON_KEY');
  return yamlMistakes(document).map((mistake) => ({
    ...problemOf(document, mistake),
    ...verdict(context, causes, {
      ...mistake,
      harmless: parses ? l10n.t('It has no effect.') : rejection,
      otherwise: isOwn ? 'error' : 'warning',
    }),
  }));
}
