import * as l10n from '@vscode/l10n';
import type { Frontmatter } from '../../skill/frontmatter';
import { lineAround, lineEndOf, textAt, insertion, type Span } from '../../base/source';
import { DESCRIPTION, NAME, VALID_SKILL_TEXT, skillPlus } from '../example';
import type { Fix } from '../finding';
import { editFix } from '../fixes';
import { isForOwnAgentOnly, verdict } from '../consequence';
import type { Context, Problem, Rule } from '../rule';

const FENCE = '---';
const good = skillPlus();

export const frontmatterFence: Rule = {
  id: 'frontmatter-fence',
  severity: 'error',
  summary: 'A `---` line of the frontmatter is misplaced, missing or followed by spaces.',
  explanation: `The opening \`---\` must be the very first line: a blank line, a comment or a title above it hides the
frontmatter. A second \`---\` line must close it. Spaces after either are accepted by the local agents but not by every
validator, and get info.`,
  examples: [
    { bad: { 'pack-list/SKILL.md': `\n${VALID_SKILL_TEXT}` }, good },
    { bad: { 'pack-list/SKILL.md': `---\n${NAME}\n${DESCRIPTION}\n` }, good },
  ],
  *check(context) {
    const frontmatter = context.skill.markdown?.frontmatter;
    if (!frontmatter) return;
    if (frontmatter.opening.start > 0) yield misplaced(context, frontmatter);
    if (!frontmatter.closing) yield unclosed(context, frontmatter);
    else if (!isForOwnAgentOnly(context)) yield* padded(context, frontmatter, frontmatter.closing);
  },
};

function misplaced(context: Context, { source, opening, closing }: Frontmatter): Problem {
  const span = { start: 0, end: opening.start };
  const above = textAt(source, span).trim();
  const moved = closing && above ? [insertion(closing.end, lineEndOf(source).repeat(2) + above)] : [];
  const title = above
    ? l10n.t('Move the text below the frontmatter')
    : l10n.t('Remove the space above the frontmatter');
  return {
    source,
    span: { start: 0, end: opening.end },
    ...verdict(context, ['no-frontmatter', 'no-description', 'no-name'], {
      wrong: l10n.t('The frontmatter does not start at the very top of the file.'),
      harmless: l10n.t('Parsers look for it only there.'),
      remedy: l10n.t('Make --- the first line.'),
    }),
    fixes: () => (above && !closing ? [] : [editFix(title, 'safe', source, { span, text: '' }, ...moved)]),
  };
}

function unclosed(context: Context, frontmatter: Frontmatter): Problem {
  return {
    source: frontmatter.source,
    span: frontmatter.opening,
    ...verdict(context, ['unclosed-frontmatter', 'no-frontmatter', 'invalid-yaml', 'no-description'], {
      wrong: l10n.t('No line of exactly --- closes this frontmatter.'),
      harmless: l10n.t('Parsers cannot tell where it ends.'),
      remedy: l10n.t('Add one after the last key.'),
    }),
    fixes: () => [closingFix(frontmatter)],
  };
}

function closingFix({ source, span }: Frontmatter): Fix {
  const title = l10n.t('Close the frontmatter');
  const lookAlike = /^[ \t]*(?:[-–—]+|\.{3})[ \t]*$/m.exec(textAt(source, span));
  const line = lookAlike && lineAround(source, span.start + lookAlike.index);
  if (line) return editFix(title, 'unsafe', source, { span: line, text: FENCE });
  const end = source.text.slice(0, span.end).trimEnd().length;
  return editFix(title, 'unsafe', source, insertion(end, lineEndOf(source) + FENCE));
}

function* padded(context: Context, { source, opening }: Frontmatter, closing: Span): Generator<Problem> {
  const spans = [opening, closing]
    .map(({ start, end }) => ({ start: start + FENCE.length, end }))
    .filter(({ start, end }) => end > start);
  if (!spans[0]) return;
  const edits = spans.map((span) => ({ span, text: '' }));
  yield {
    source,
    span: spans[0],
    ...verdict(context, opening.start === 0 ? ['no-frontmatter', 'unclosed-frontmatter'] : [], {
      wrong: l10n.t('Spaces follow this --- line.'),
      harmless: l10n.t('Stricter validators and installers then find no frontmatter.'),
      remedy: l10n.t('Remove them.'),
      otherwise: 'info',
    }),
    fixes: () => [editFix(l10n.t('Remove the spaces'), 'safe', source, ...edits)],
  };
}
