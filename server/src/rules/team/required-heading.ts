import * as l10n from '@vscode/l10n';
import { blocksOf } from '../../skill/markdown';
import type { SkillMarkdown } from '../../skill/skill';
import { surroundingsOf } from '../body/surroundings';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';

const UNDERLINED = /^ {0,3}([^\s#>].*)\r?\n {0,3}(?:(=+)|-+)[ \t]*$/gm;
const config = { 'skilldesk.yaml': 'require:\n  headings: [Examples]\n' };

export const requiredHeading: Rule = {
  id: 'required-heading',
  severity: 'error',
  summary: "A skill's body lacks a heading that the team requires.",
  explanation: `\`require.headings\` in \`skilldesk.yaml\` lists titles. \`Examples\` may be at any level, and \`'## Examples'\` must be
at the second. Case, punctuation, emoji and a leading number do not count, and neither does a heading in code or in a comment.`,
  examples: [
    {
      bad: { ...config, ...skillWith([NAME, DESCRIPTION], '## Steps') },
      good: { ...config, ...skillWith([NAME, DESCRIPTION], '## Steps\n\n## Examples') },
    },
  ],
  *check({ skill: { markdown }, config }) {
    if (!markdown || config.require.headings.length === 0) return;
    const headings = headingsOf(markdown);
    for (const required of config.require.headings) {
      const level = /^#*/.exec(required)?.[0].length;
      if (headings.some((one) => bare(one.title) === bare(required) && (!level || one.level === level)))
        continue;
      yield {
        ...firstLineOf(markdown.source),
        message: l10n.t(
          'The body has no heading "{0}", which skilldesk.yaml requires. Add that section.',
          required,
        ),
      };
    }
  },
};

function headingsOf(markdown: SkillMarkdown): { title: string; level: number }[] {
  const { source, bodyStart } = markdown;
  const marked = blocksOf(markdown).flatMap((block) =>
    block.kind === 'heading' ? { ...block, start: block.span.start } : [],
  );
  const underlined = Array.from(source.text.slice(bodyStart).matchAll(UNDERLINED), (match) => ({
    title: match[1] ?? '',
    level: match[2] ? 1 : 2,
    start: bodyStart + match.index,
  }));
  return [...marked, ...underlined].filter(({ start }) => surroundingsOf(markdown, start).kind === 'prose');
}

function bare(title: string): string {
  return title
    .replace(/^[#\s]*\d+(?:\.\d+)*[.)] /, '')
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .toLowerCase();
}
