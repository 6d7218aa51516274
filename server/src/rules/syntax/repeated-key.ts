import * as l10n from '@vscode/l10n';
import { entriesOf, nodesIn, type DataDocument, type Entry } from '../../formats/node';
import { lineAround, textAt, type SourceFile, type Span } from '../../base/source';
import { skillPlus } from '../example';
import type { Fix } from '../finding';
import { editFix } from '../fixes';
import { sentences, verdict } from '../consequence';
import { capped } from '../limits';
import { documentsOf } from '../places';
import type { Context, Problem, Rule } from '../rule';

const MAX_PLACES = 100;

export const repeatedKey: Rule = {
  id: 'repeated-key',
  severity: 'error',
  summary: 'A key appears twice in one map.',
  explanation: `Some parsers reject a repeated key, and the others keep its last value without a word. The finding is an
error when a target host drops the skill, and a warning otherwise. An exact repeat has a safe fix; between two different
values, you choose.`,
  examples: [{ bad: skillPlus('license: MIT', 'license: MIT'), good: skillPlus('license: MIT') }],
  check: (context) => documentsOf(context.skill).flatMap((document) => repeatsIn(document, context)),
  checkFile: ({ document }) => (document ? repeatsIn(document) : []),
};

function repeatsIn(document: DataDocument, context?: Context): readonly Problem[] {
  const { source } = document;
  const isFrontmatter = document === context?.skill.markdown?.frontmatter;
  // Both sides of a merge conflict hold the same keys.
  if (document.faults.length > 0 && (!isFrontmatter || source.text.includes('\n======='))) return [];
  const problems = new Map<number, Problem>();
  for (const node of nodesIn(document.root)) {
    const seen = new Map<string, Entry>();
    for (const entry of entriesOf(node)) {
      const first = seen.get(entry.key);
      seen.set(entry.key, first ?? entry);
      if (!first || problems.size > MAX_PLACES) continue;
      const wording = {
        wrong: l10n.t('"{0}" appears twice.', entry.key),
        harmless: l10n.t('Parsers either keep only the last value or reject the file.'),
        remedy: l10n.t('Keep one.'),
      };
      problems.set(entry.keySpan.start, {
        source,
        span: entry.keySpan,
        ...(context && isFrontmatter
          ? verdict(context, ['repeated-key'], wording)
          : { severity: 'warning', message: sentences(...Object.values(wording)) }),
        related: [{ source, span: first.keySpan, message: l10n.t('First here') }],
        fixes: () => (node.kind === 'map' && !node.flow ? fixesFor(source, first, entry) : []),
        isBuiltIntoVsCode: isFrontmatter,
      });
    }
  }
  return capped([...problems.values()], MAX_PLACES);
}

function fixesFor(source: SourceFile, first: Entry, second: Entry): Fix[] {
  const linesOf = ({ keySpan, value }: Entry): Span => ({
    start: lineAround(source, keySpan.start).start,
    end: lineAround(source, value.span.end).end,
  });
  const span = linesOf(second);
  if (textAt(source, span) === textAt(source, linesOf(first))) {
    const start = span.start - (source.text.startsWith('\r\n', span.start - 2) ? 2 : 1);
    return [
      editFix(l10n.t('Remove the repeat'), 'safe', source, { span: { start, end: span.end }, text: '' }),
    ];
  }
  const commentOut = (title: string, entry: Entry): Fix[] => {
    const lines = textAt(source, linesOf(entry));
    const text = lines.replace(/^(?=.)/gm, '# ');
    // The first key of a list's item shares its line with the dash.
    return /^\s*- /.test(lines) ? [] : [editFix(title, 'unsafe', source, { span: linesOf(entry), text })];
  };
  return [
    ...commentOut(l10n.t('Keep this value and comment out the first'), first),
    ...commentOut(l10n.t('Keep the first value and comment out this one'), second),
  ];
}
