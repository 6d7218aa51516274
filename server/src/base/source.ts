import { derived } from './derived';

/** Offsets into `SourceFile.text`, in UTF-16 units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type ReadFault =
  'not-utf8' | 'too-large' | 'unreadable' | 'broken-link' | 'outside-project' | 'closed-folder';

export interface SourceFile {
  readonly path: string;
  /** As an editor shows it: line ends kept, byte order mark removed. Lossy if not UTF-8, empty on other faults. */
  readonly text: string;
  readonly hasBom: boolean;
  readonly fault?: ReadFault;
}

export interface Location {
  readonly source: SourceFile;
  readonly span: Span;
}

/** Both count from 0. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

export const BOM = '\uFEFF';
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

export function sourceFrom(path: string, content: string): SourceFile {
  const hasBom = content.startsWith(BOM);
  return { path, text: hasBom ? content.slice(1) : content, hasBom };
}

/** The readable part of a file's text. Saved as UTF-16, its ASCII alternates with NULs. */
export function legibleText({ text }: SourceFile): string {
  return text.includes('\0') ? text.replace(/[\0\uFFFD]/g, '') : text;
}

const lineStartsSoFar = derived<[SourceFile], number[]>(() => [0]);
const LINE_END = /\r\n?|\n/g;

/** Scans only until `isEnough`, as most findings are in a long file's first lines. */
function lineStarts(source: SourceFile, isEnough: (starts: readonly number[]) => boolean): readonly number[] {
  const starts = lineStartsSoFar(source);
  LINE_END.lastIndex = starts.at(-1) ?? 0;
  while (!isEnough(starts) && LINE_END.test(source.text)) starts.push(LINE_END.lastIndex);
  return starts;
}

export function positionAt(source: SourceFile, offset: number): Position {
  const starts = lineStarts(source, (known) => (known.at(-1) ?? 0) > offset);
  let low = 0;
  for (let high = starts.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low, character: offset - (starts[low] ?? 0) };
}

export function offsetAt(source: SourceFile, { line, character }: Position): number {
  const start = lineStarts(source, (known) => known.length > line)[line];
  return start === undefined
    ? source.text.length
    : Math.min(start + character, lineAround(source, start).end);
}

/** The line that holds the offset, without its line end. */
export function lineAround({ text }: SourceFile, offset: number): Span {
  let start = offset;
  let end = offset;
  while (start > 0 && !isLineEnd(text[start - 1])) start--;
  while (end < text.length && !isLineEnd(text[end])) end++;
  return { start, end };
}

function isLineEnd(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}

export function textAt(source: SourceFile, span: Span): string {
  return source.text.slice(span.start, span.end);
}

/** A piece cut from a text keeps all of that text in memory, which a copy does not. */
export function copyOf(piece: string): string {
  return Buffer.from(piece).toString();
}

export function lineEndOf(source: SourceFile): '\r\n' | '\n' {
  return source.text.includes('\r\n') ? '\r\n' : '\n';
}

/** A cursor just after the last character counts as inside. */
export function spanContains(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    result += text.slice(copied, edit.span.start) + edit.text;
    copied = edit.span.end;
  }
  return result + text.slice(copied);
}

export function insertion(at: number, text: string): TextEdit {
  return { span: { start: at, end: at }, text };
}

/** The part of a span that lies on its first line. */
export function firstLineIn(source: SourceFile, { start, end }: Span): Span {
  return { start, end: Math.min(end, lineAround(source, start).end) };
}
