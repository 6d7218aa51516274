import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Rule } from '../rule';

export const yamlSyntax: Rule = {
  id: 'yaml-syntax',
  severity: 'error',
  summary: 'The frontmatter is not valid YAML.',
  explanation: 'Hosts drop a skill whose frontmatter they cannot read.',
  examples: [
    { bad: skillWith([NAME, 'description: "Writes a packing list.']), good: skillWith([NAME, DESCRIPTION]) },
  ],
  *check({ skill }) {
    for (const { span, message } of skill.markdown?.frontmatter?.faults ?? [])
      yield { source: skill.source, span, message };
  },
};
