import * as l10n from '@vscode/l10n';
import { textAt } from '../../base/source';
import { skillDescribed, skillPlus } from '../example';
import { editFix } from '../fixes';
import { verdict } from '../consequence';
import { unlistedFrom } from '../limits';
import type { Rule } from '../rule';

// Joiners and direction marks are left out: emoji, Persian, Hebrew and Indic text need them.
const HIDDEN =
  /[^\P{Cc}\t\n\r]|[\u200B\u2028\u2029\u202D\u202E\u2060\uFEFF]|(?<![\u{1F3F4}\u{E0000}-\u{E007F}])[\u{E0000}-\u{E007F}]+/gu;
const BREAKS_YAML = /[\p{Cc}\u2028\u2029]/u;
const MAX_PLACES = 20;

export const hiddenCharacter: Rule = {
  id: 'hidden-character',
  severity: 'warning',
  summary: 'The frontmatter holds a control character or an invisible one.',
  explanation: `These come along when text is pasted from a terminal, a web page or a word processor. YAML forbids control
characters, so hosts drop the skill. A zero-width space makes a key or a name differ from what it looks like, and invisible
tag characters carry text that the model reads but a reviewer does not.`,
  examples: [
    {
      bad: skillDescribed('Writes a packing\u200B list for a trip. Use when the user asks what to pack.'),
      good: skillPlus(),
    },
  ],
  *check(context) {
    const frontmatter = context.skill.markdown?.frontmatter;
    if (!frontmatter) return;
    const { source } = frontmatter;
    const written = textAt(source, frontmatter.span);
    if (!/[^ -~\r\n\u00A0-\u2000\u2010-\u2027\u2100-\uD7FF\uFF00-\uFFEF]/.test(written)) return;
    for (const [count, { 0: found, index }] of [...written.matchAll(HIDDEN)].entries()) {
      const start = frontmatter.span.start + index;
      const span = { start, end: start + found.length };
      if (count === MAX_PLACES) {
        yield unlistedFrom({ source, span }, MAX_PLACES);
        return;
      }
      const text = /[\v\f\u0085\u2028\u2029]/.test(found) ? ' ' : '';
      yield {
        source,
        span,
        ...verdict(context, BREAKS_YAML.test(found) ? ['invalid-yaml'] : [], {
          wrong: l10n.t('There is an invisible character here ({0}).', codeOf(found)),
          harmless: l10n.t('Hosts read other text than you see.'),
          remedy: l10n.t('Remove it.'),
        }),
        fixes: () => [editFix(l10n.t('Remove the character'), 'unsafe', source, { span, text })],
      };
    }
  },
};

export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
