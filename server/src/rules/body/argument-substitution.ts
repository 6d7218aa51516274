import * as l10n from '@vscode/l10n';
import { hostThat } from '../../hosts/profiles';
import { pluginOf } from '../../project/plugins';
import { PORTABLE_HOSTS } from '../../project/targets';
import type { SkillMarkdown } from '../../skill/skill';
import { insertion, type Span, type TextEdit } from '../../base/source';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { editFix } from '../fixes';
import { uncheckedFrom } from '../limits';
import { alsoAt, together } from '../repeats';
import type { Rule } from '../rule';
import { lineNear, surroundingsOf } from './surroundings';

const POSITIONAL = /\$(?<!\\\$)\d+(?!\w)/g;
const PRICE = /^\$\d+([.,]\d|\/[a-z]|[-–+]| (per|each|an? (day|week|month|year|hour)|million|billion|USD)\b)/;
const MONEY_WORD =
  /\b(cost|price|pay|paid|spend|fee|budget|charge|dollar|cheap|than|under|over|worth|save|refund)|[价费元]/i;
const MAX_PLACES = 100;

export const argumentSubstitution: Rule = {
  id: 'argument-substitution',
  severity: 'warning',
  summary: 'Claude Code would replace a price or a shell variable such as `$1` with an argument.',
  explanation: `When a skill is called with arguments, Claude Code replaces \`$0\`, \`$1\` and so on with them, in prose and
in code alike. Write \`\\$1\` to keep the text.

Reported are amounts of money, cell references such as \`$B$6\`, and numbered variables in the code of a skill that takes no arguments. It is a
warning where Claude Code is a definite target, and info for a skill that could be installed anywhere, for a plugin's skill that takes no arguments, or for a number
above 9, which few calls reach.`,
  examples: [
    {
      bad: skillWith([NAME, DESCRIPTION], 'Take coins: a trolley costs $2.', '.claude/skills/pack-list'),
      good: skillWith([NAME, DESCRIPTION], 'Take coins: a trolley costs \\$2.', '.claude/skills/pack-list'),
    },
  ],
  *check({ skill, registry, config, hosts }) {
    const { markdown, fields } = skill;
    const host = hostThat('substitutesArguments', hosts);
    if (!markdown || !host) return;
    const { source } = markdown;
    const isLikely = ({ start, end }: Span): boolean => end - start === '$1'.length;
    const all = positionalsIn(markdown);
    const [beyond] = all.splice(MAX_PLACES);
    if (beyond) yield { ...uncheckedFrom({ source, span: beyond }, MAX_PLACES), severity: 'info' };
    const found = all.filter((span) => hosts !== PORTABLE_HOSTS || isLikely(span));
    if (found.length === 0) return;
    const takesArguments =
      fields.has('argument-hint') || fields.has('arguments') || source.text.includes('$ARGUMENTS');
    const spans = found.filter((span) => isAccidental(markdown, span, takesArguments));
    // A plugin's skill that asks for no arguments is seldom called with any.
    const isChosen = config.hosts ?? registry.options.hosts;
    const isExposed = hosts !== PORTABLE_HOSTS && (takesArguments || isChosen || !pluginOf(registry, skill));
    const escape = ({ span }: { span: Span }): TextEdit => insertion(span.start, '\\');
    const places = spans
      .toSorted((a, b) => Number(isLikely(b)) - Number(isLikely(a)))
      .map((span) => ({ source, span }));
    yield* together(places, ({ span }, others) => ({
      source,
      span,
      severity: isExposed && isLikely(span) ? 'warning' : 'info',
      message: l10n.t(
        '{1} replaces {0} with an argument when the skill is called with enough of them. Put a backslash before it to keep it.',
        source.text.slice(span.start, span.end),
        host.label,
      ),
      related: alsoAt(others),
      fixes: () => [
        editFix(l10n.t('Escape the dollar signs'), 'unsafe', source, ...[{ span }, ...others].map(escape)),
      ],
    }));
  },
};

function positionalsIn({ source, bodyStart }: SkillMarkdown): Span[] {
  const spans: Span[] = [];
  POSITIONAL.lastIndex = bodyStart;
  for (let match; spans.length <= MAX_PLACES && (match = POSITIONAL.exec(source.text));)
    spans.push({ start: match.index, end: POSITIONAL.lastIndex });
  return spans;
}

function isAccidental(markdown: SkillMarkdown, { start, end }: Span, takesArguments: boolean): boolean {
  const { text } = markdown.source;
  const line = lineNear(text, start);
  const written = text.slice(line.start, line.end);
  if (end - start > '$1'.length || PRICE.test(text.slice(start, line.end)) || /\bawk\b/.test(written))
    return true;
  // `$B$6` in a spreadsheet, or `US$5`.
  if (/[A-Z]/.test(text.charAt(start - 1))) return true;
  if (takesArguments) return false;
  const around = surroundingsOf(markdown, start);
  const isInLongerCode =
    around.kind === 'span' && /\$\d.*\$\d|[=/(]/.test(text.slice(around.span.start, around.span.end));
  // Nobody uses a third argument without the second.
  const number = Number(text.charAt(start + 1));
  const skipsOne = number > 1 && !text.includes(`$${number - 1}`);
  return around.kind === 'fence' || isInLongerCode || skipsOne || MONEY_WORD.test(written);
}
