import * as l10n from '@vscode/l10n';
import { hostThat } from '../../hosts/profiles';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { uncheckedFrom } from '../limits';
import type { Problem, Rule } from '../rule';
import { surroundingsOf } from './surroundings';

const MAX_PLACES = 100;

export const commandSubstitution: Rule = {
  id: 'command-substitution',
  severity: 'warning',
  summary: 'Claude Code could run text after an exclamation mark and a backtick as a command.',
  explanation: `Claude Code runs \`\` !\`command\` \`\` when it loads a skill, even inside a fenced block that only shows the
syntax; that is a warning. A \`!\` that merely ends inline code or a word has been reported to start a command too, and to make the
skill fail to load. Recent versions want a space before the \`!\`, so that gets info. A command in plain prose is taken to
be meant.`,
  examples: [
    {
      bad: skillWith([NAME, DESCRIPTION], 'Flag papers with `!` and the rest with `-`.'),
      good: skillWith([NAME, DESCRIPTION], 'Flag papers with an exclamation mark and the rest with `-`.'),
    },
  ],
  check({ skill: { markdown }, hosts }) {
    const host = hostThat('runsInlineCommands', hosts);
    if (!markdown || !host) return [];
    const { source } = markdown;
    const { text } = source;
    const problems: Problem[] = [];
    let start = text.indexOf('!`', markdown.bodyStart);
    for (let seen = 0; start >= 0 && seen < MAX_PLACES; seen++, start = text.indexOf('!`', start + 2)) {
      const around = surroundingsOf(markdown, start);
      const place = { source, span: { start, end: start + 2 } };
      const isShown =
        around.kind === 'fence'
          ? /^(md|markdown|yaml|te?xt)$/.test(around.block.language)
          : around.kind === 'span' && text.startsWith('``', around.span.start);
      if (isShown && /\s/.test(text.charAt(start - 1))) {
        const message = l10n.t(
          '{0} runs this as a shell command when it loads the skill, even inside an example. Reword it, unless you intend that.',
          host.label,
        );
        return [{ ...place, message }];
      }
      const endsCode = around.kind === 'span' && around.span.end === start + 2;
      const isGlued = around.kind !== 'span' && /[\p{L}\p{N}]/u.test(text.charAt(start - 1));
      if ((endsCode || isGlued) && text.includes('`', start + 2)) {
        const message = l10n.t(
          'Some versions of {0} take "!" before a backtick for the start of a shell command, and run the text that follows. Reword it.',
          host.label,
        );
        problems.push({ ...place, message, severity: 'info' });
      }
    }
    const beyond = { source, span: { start, end: start + 2 } };
    return [...problems.slice(0, 1), ...(start < 0 ? [] : [uncheckedFrom(beyond, MAX_PLACES)])];
  },
};
