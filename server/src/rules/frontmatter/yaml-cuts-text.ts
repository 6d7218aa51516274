import * as l10n from '@vscode/l10n';
import { entriesOf, nodesIn, type DataDocument, type Entry } from '../../formats/node';
import type { Frontmatter } from '../../skill/frontmatter';
import { lineAround, textAt, insertion, type SourceFile, type Span } from '../../base/source';
import { skillDescribed } from '../example';
import { editFix, quoteFix } from '../fixes';
import { isGarbled } from '../places';
import type { Problem, Rule } from '../rule';
import { deliberateCommentIn, hasAmbiguousHash } from '../syntax/comments';

const PROSE_KEYS = [
  'description',
  'when_to_use',
  'argument-hint',
  'compatibility',
  'returns',
  'query',
  'reason',
];
const PROSE_LISTS = ['usage', 'disallowed'];

export const yamlCutsText: Rule = {
  id: 'yaml-cuts-text',
  severity: 'error',
  summary: 'YAML takes part of a text for a comment, an anchor, a tag or an escape.',
  explanation: `In unquoted text a space and \`#\` start a comment, so every host cuts the text there without a word. A
first word that starts with \`&\` or \`!\` is lost in the same way. Quoting the value keeps it whole. Inside double quotes,
\`C:\\temp\` holds a tab.

A comment set off by two spaces is taken to be meant when a space follows its \`#\`. One after a full stop gets info.`,
  examples: [
    {
      bad: skillDescribed('Posts a packing list to #travel. Use when the user asks what to pack.'),
      good: skillDescribed('"Posts a packing list to #travel. Use when the user asks what to pack."'),
    },
  ],
  *check({ skill }) {
    if (skill.workflow) yield* cutsInData(skill.workflow.document);
    const frontmatter = skill.markdown?.frontmatter;
    if (!frontmatter || !/\s[#&!]|\\/.test(skill.source.text.slice(0, frontmatter.span.end))) return;
    for (const entry of proseIn(frontmatter)) {
      const problem = cutIn(frontmatter.source, entry) ?? escapeIn(frontmatter.source, entry);
      const isDescription = entry.value === skill.fields.get('description')?.value;
      if (isGarbled(frontmatter, entry.value.span)) continue;
      if (problem) yield isDescription ? problem : { ...problem, severity: 'warning' };
      else if (isDescription) yield* doubtfulComment(frontmatter.source, entry);
    }
  },
};

/** In a workflow or a test file any value may be prose, so only a `#` that is glued to a word counts. */
export function cutsInData({ source, root, faults }: DataDocument): Problem[] {
  if (faults.length > 0) return [];
  return [...nodesIn(root)].flatMap((node): Problem[] => {
    if (node.kind !== 'scalar' || node.style !== 'plain' || typeof node.value !== 'string') return [];
    if (!/^ #[^\s#]/.test(source.text.slice(node.span.end, node.span.end + 3))) return [];
    const problem = cutIn(source, { key: '', keySpan: node.span, value: node });
    const message = l10n.t(
      'In unquoted text, " #" starts a comment, so the value ends here. Put the whole value in quotes.',
    );
    if (!problem) return [];
    const whole = { source, span: { start: node.span.start, end: problem.span.end } };
    return [{ ...problem, message, severity: 'warning', fixes: () => [quoteFix(whole, 'unsafe')] }];
  });
}

function* proseIn({ root }: Frontmatter): Generator<Entry> {
  for (const node of nodesIn(root)) {
    for (const entry of node.kind === 'map' && node.flow ? [] : entriesOf(node)) {
      const { key, value } = entry;
      if (value.kind === 'list' && !value.flow && PROSE_LISTS.includes(key))
        yield* value.items.map((item) => ({
          key,
          keySpan: { start: item.span.start, end: item.span.start },
          value: item,
        }));
      else if (PROSE_KEYS.includes(key) || PROSE_LISTS.includes(key)) yield entry;
    }
  }
}

/** After a full stop and one space, a comment is probably meant, but "# of days" would look the same. */
function* doubtfulComment(source: SourceFile, { value }: Entry): Generator<Problem> {
  if (value.kind !== 'scalar' || value.style !== 'plain') return;
  const span = { start: value.span.end + 1, end: lineAround(source, value.span.end).end };
  if (!/^# (?!TODO|FIXME|NOTE|skilldesk-)\S/.test(textAt(source, span))) return;
  yield {
    source,
    span,
    severity: 'info',
    message: l10n.t(
      'This is a comment, so no host reads it. If it belongs to the description, put the whole value in quotes.',
    ),
    fixes: () => [quoteFix({ source, span: { start: value.span.start, end: span.end } }, 'unsafe')],
  };
}

/** A Windows path or a pattern in double quotes, whose backslashes happen to make valid escapes. */
function escapeIn(source: SourceFile, { value }: Entry): Problem | undefined {
  const written = textAt(source, value.span);
  const escape = /^"(?:[^\\]|\\[^])*?(?:\b[A-Z]:\\[nrt]|\\[abefv0])/.exec(written)?.[0];
  if (!escape) return undefined;
  const end = value.span.start + escape.length;
  const edits = [...written.matchAll(/\\[^]/g)]
    .filter(([pair]) => /\w/.test(pair))
    .map(({ index }) => insertion(value.span.start + index, '\\'));
  return {
    source,
    span: { start: end - 2, end },
    severity: 'warning',
    message: l10n.t(
      'Inside double quotes, {0} is an escape for an invisible character, so the text is garbled. Write the backslash twice.',
      escape.slice(-2),
    ),
    fixes: () => [editFix(l10n.t('Escape it'), 'unsafe', source, ...edits)],
  };
}

/** The problem of a value that YAML reads shorter than it is written. */
export function cutIn(source: SourceFile, { key, keySpan, value }: Entry): Problem | undefined {
  // `[Draft]` is a list to YAML but text to its author.
  if (value.kind === 'scalar' ? value.style !== 'plain' : !value.flow || key !== 'description')
    return undefined;
  const lead = /^: +([&!]\S*)/.exec(source.text.slice(keySpan.end, value.span.start))?.[1];
  const line = lineAround(source, value.span.end);
  const written = source.text.slice(line.start, line.end).trimEnd();
  const end =
    line.start + Math.max(deliberateCommentIn(written) ?? written.length, value.span.end - line.start);
  const comment = source.text.slice(value.span.end, end).trimStart();
  const problem = (span: Span, start: number, message: string, isPlain: boolean): Problem => ({
    source,
    span,
    message,
    ...(!isPlain && { severity: 'warning' }),
    fixes: () => {
      const isClear = isPlain && !hasAmbiguousHash(source.text.slice(Math.max(start, line.start), line.end));
      return [quoteFix({ source, span: { start, end } }, isClear ? 'safe' : 'unsafe')];
    },
  });
  if (lead && lead !== '!!str' && !source.text.includes(`*${lead.slice(1)}`)) {
    const start = source.text.indexOf(lead, keySpan.end);
    const message = l10n.t(
      'YAML takes "{0}" for an anchor or a tag, so it is lost from the text. Put the whole value in quotes.',
      lead,
    );
    return problem({ start, end: start + lead.length }, start, message, true);
  }
  if (!comment.startsWith('#')) return undefined;
  const span = { start: end - comment.length, end };
  const message = l10n.t(
    'In unquoted text, " #" starts a comment, so hosts cut the text here. Put the whole value in quotes.',
  );
  const start = value.span.end > value.span.start ? value.span.start : span.start;
  return problem(span, start, message, /^#\S/.test(comment));
}
