import * as l10n from '@vscode/l10n';
import { textAt, type SourceFile, type Span } from '../../base/source';
import { textFilesOf } from '../../project/skill-files';
import { codeOf, invisibleIn, spelledByTags } from '../../skill/contents/invisible';
import { isMarkdown, isScript } from '../../skill/contents/kinds';
import { lineNear } from '../body/surroundings';
import { skillDescribed, skillPlus } from '../example';
import { editFix } from '../fixes';
import { verdict } from '../consequence';
import { capped } from '../limits';
import { isAmongTests } from '../places';
import { alsoAt, together } from '../repeats';
import type { Context, Problem, Rule } from '../rule';

const BREAKS_YAML = /[\p{Cc}\u2028\u2029]/u;
const ZERO_WIDTH = /^(?:[\u200B\u200C\u2060\uFEFF]|\u200D){1,5}$/;
const NAMES_THEM = /zero[- _]?width|\bBOM\b|\bU\+(?:200[B-D]|FEFF)|零宽/i;
const MAX_PLACES = 20;
const MAX_EDITS = 10_000;

export const hiddenCharacter: Rule = {
  id: 'hidden-character',
  severity: 'warning',
  summary: 'A file of the skill holds a control character or an invisible one.',
  explanation: `These come along when text is pasted from a terminal, a web page or a word processor. YAML forbids control
characters, so hosts drop the skill. A zero-width space makes a key or a name differ from what it looks like, and invisible
tag characters carry text that the model reads but a reviewer does not, so scanners block such skills.

Every text file is checked. Outside the frontmatter a file gets one finding, and control characters are left alone. In data
and tests it is info, unless the characters spell text. So is a zero-width character alone in a script's literal, beside a
backtick, or in a line that names it. One that keeps \`*\` and \`/\` from ending a comment is left alone.`,
  examples: [
    {
      bad: skillDescribed('Writes a packing\u200B list for a trip. Use when the user asks what to pack.'),
      good: skillPlus(),
    },
  ],
  check: (context) =>
    textFilesOf(context.registry, context.skill).flatMap((source) => {
      const spans = invisibleIn(source);
      const { markdown } = context.skill;
      const head = source === markdown?.source ? markdown.frontmatter?.span : undefined;
      const inHead = spans.filter(({ start }) => head && head.start <= start && start < head.end);
      // Whatever stands before the frontmatter is reported by the rule that misses it.
      const others = spans.filter(({ start }) =>
        head ? start >= head.end : start > 0 || source !== markdown?.source,
      );
      const problems = inHead.slice(0, MAX_PLACES + 1).map((span) => inFrontmatter(context, source, span));
      return [...capped(problems, MAX_PLACES), ...inText(context, source, others)];
    }),
};

function inFrontmatter(context: Context, source: SourceFile, span: Span): Problem {
  const found = textAt(source, span);
  const text = /[\v\f\u0085\u2028\u2029]/.test(found) ? ' ' : '';
  return {
    source,
    span,
    ...verdict(context, BREAKS_YAML.test(found) ? ['invalid-yaml'] : [], {
      wrong: l10n.t('There is an invisible character here ({0}).', codeOf(found)),
      harmless: l10n.t('Hosts read different text from what you see.'),
      remedy: l10n.t('Remove it.'),
    }),
    fixes: () => [editFix(l10n.t('Remove the character'), 'unsafe', source, { span, text })],
  };
}

function inText({ skill }: Context, source: SourceFile, found: readonly Span[]): Problem[] {
  // Colour codes, form feeds and line separators hide nothing.
  const spans = found.filter(
    (span) => !BREAKS_YAML.test(textAt(source, span)) && !splitsCommentMark(source, span),
  );
  const isRead = (isMarkdown(source.path) || isScript(source)) && !isAmongTests(skill, source.path);
  const all = spans.map((span) => ({ source, span }));
  return together(all, (first, others) => {
    const places = [first, ...others];
    const spelling = places.find(({ span }) => spelledByTags(textAt(source, span)));
    const { span } = spelling ?? first;
    const isMeant = places.every((each) => isDeliberate(source, each.span));
    const edits = places.slice(0, MAX_EDITS).map((each) => ({ span: each.span, text: '' }));
    return {
      source,
      span,
      severity: spelling || (isRead && !isMeant) ? 'warning' : 'info',
      message: spelling
        ? l10n.t(
            'Invisible characters spell a text here, which the model reads. See it with "skilldesk inspect", and remove it.',
          )
        : l10n.t(
            'There is an invisible character here ({0}), which a reviewer misses and a scanner may block. Remove it.',
            codeOf(textAt(source, span)),
          ),
      related: alsoAt(places.filter((other) => other.span !== span)),
      fixes: () => [editFix(l10n.t('Remove the invisible characters'), 'unsafe', source, ...edits)],
    };
  });
}

/** Without it, the comment that holds it would end there. */
function splitsCommentMark({ text }: SourceFile, { start, end }: Span): boolean {
  return (
    ZERO_WIDTH.test(text.slice(start, end)) &&
    ['*/', '/*'].includes(text.charAt(start - 1) + text.charAt(end))
  );
}

function isDeliberate(source: SourceFile, span: Span): boolean {
  const [before = '', after = ''] = [source.text[span.start - 1], source.text[span.end]];
  // Beside a backtick, it is a known way to show one code block inside another.
  if (before === '`' || after === '`') return true;
  if (!ZERO_WIDTH.test(textAt(source, span))) return false;
  // Code that strips these has them alone in a literal or first in a character class, and a text about them names them.
  return (
    (isScript(source) && (before === '[' || ['""', "''", '//'].includes(before + after))) ||
    NAMES_THEM.test(textAt(source, lineNear(source.text, span.start)))
  );
}
