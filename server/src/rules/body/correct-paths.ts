import { unescape } from 'node:querystring';
import type { SkillMarkdown } from '../../skill/skill';
import { lineAround, textAt, type SourceFile, type Span } from '../../base/source';
import type { Fix, ParsedValues } from '../finding';
import { editFix, type Safety } from '../fixes';
import { referencesIn, type FileReference } from './references';

export interface PathChange {
  readonly reference: FileReference;
  readonly path: string;
}

/** Points each reference at its new path. The changes are in the order of the file. */
export function pathFix(
  title: string,
  safety: Safety,
  markdown: SkillMarkdown,
  changes: readonly PathChange[],
): Fix {
  const { source } = markdown;
  const edits = changes.map((change) => ({ span: change.reference.span, text: spell(source, change) }));
  const values = changes.map(({ reference: { span }, path }) => ({ span, reads: path }));
  const part = {
    start: lineAround(source, edits[0]?.span.start ?? 0).start,
    end: lineAround(source, edits.at(-1)?.span.end ?? 0).end,
  };
  const read = (file: SourceFile, span: Span): ParsedValues => readPaths(markdown, file, span);
  return { ...editFix(title, safety, source, ...edits), intent: { values, part, read } };
}

/** In a link, escapes what would end or alter the path, and whatever its author had escaped. */
function spell(source: SourceFile, { reference: { kind, span }, path }: PathChange): string {
  if (kind !== 'link') return path;
  const escaped = unescape(
    textAt(source, span)
      .match(/%\p{AHex}{2}/gu)
      ?.join('') ?? '',
  ).toLowerCase();
  const special = source.text[span.start - 1] === '<' ? /[#?<>]/ : /[#?<>()\s]/;
  return path.replace(/[^\w./-]/gu, (character) =>
    character === '%' || special.test(character) || escaped.includes(character.toLowerCase())
      ? Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&')
      : character,
  );
}

function readPaths(markdown: SkillMarkdown, file: SourceFile, { start, end }: Span): ParsedValues {
  const source = { ...file, text: file.text.slice(0, end) };
  const values = referencesIn({ ...markdown, source, bodyStart: start }).map(
    ({ path, span }, index) => [String(index), { span, value: path }] as const,
  );
  return { values: new Map(values), faults: [], garbled: [] };
}
