import * as l10n from '@vscode/l10n';
import type { DataDocument, SyntaxFault } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { applyEdits, lineAround, sourceFrom, textAt, type SourceFile, type Span } from '../../base/source';
import { sentences } from '../consequence';
import type { Fix, Intent } from '../finding';
import { editFix } from '../fixes';
import { valuesOf } from '../read-back';
import type { Problem } from '../rule';
import { codeFence, indentedKey, mergeConflict, oddColon, oddDash, oddIndentation } from './line-mistakes';
import { slippedOutOfBlock, strayText } from './stray-text';
import { indentOf, linesIn, type Line, type SyntaxMistake } from './mistake';
import { isText, valueMistake, type WrittenValue } from './value-mistakes';

const KEY_OR_ITEM = /^( *(?:- +)*)(?:["']?([\w$.-]+)["']? *:(?:[ \t]+|$))?/;

/** One mistake for each top-level key of frontmatter. In other documents only the first, which causes the later faults. */
export function yamlMistakes({ source, span, faults }: DataDocument): SyntaxMistake[] {
  const causes = faults.filter((fault, position) => fault.block || position === 0);
  const lines = linesIn(source.text, span);
  const mistakes = causes
    .map((fault) => mistakeOf(source, fault.block ?? span, fault))
    .map((mistake) => (mistake.remedy && slippedOutOfBlock(mistake, lines)) || mistake);
  const conflict = lines.map(mergeConflict).find(Boolean);
  return conflict && mistakes.length > 0 ? [conflict] : mistakes;
}

export function problemOf(document: DataDocument, mistake: SyntaxMistake): Problem {
  const { span, wrong, remedy } = mistake;
  const fixes = (): Fix[] => mistakeFixes(document, mistake);
  return { source: document.source, span, message: sentences(wrong, remedy), fixes };
}

/** Safe when the author's meaning is plain and no text changes but for what YAML needs. */
export function mistakeFixes(document: DataDocument, { repair, alternative }: SyntaxMistake): Fix[] {
  const { source, format, span: part } = document;
  const read: Intent['read'] =
    'opening' in document ? undefined : (file, span) => valuesOf(parseData(file, format, span));
  return [repair ?? [], alternative ?? []].flat().map(({ title, edits, isGuess, reads }) => ({
    ...editFix(title, isGuess || alternative ? 'unsafe' : 'safe', source, ...edits),
    intent: { values: edits.map(({ span }) => ({ span, reads })), read, part },
  }));
}

function mistakeOf(source: SourceFile, block: Span, fault: SyntaxFault): SyntaxMistake {
  if (fault.code === 'LIMIT' || fault.code === 'UNREADABLE')
    return { span: fault.span, wrong: fault.message, remedy: '' };
  return (
    firstMistake(source, linesIn(source.text, block)) ?? {
      span: lineAround(source, Math.min(fault.span.start, Math.max(block.start, block.end - 1))),
      wrong: l10n.t('This line does not fit the lines around it, so it is not valid YAML.'),
      remedy: l10n.t('Line it up with its siblings, and give each key a colon and a space.'),
    }
  );
}

/** Reads value by value, as the parser's own position and wording often point past the cause. */
function firstMistake(source: SourceFile, lines: readonly Line[]): SyntaxMistake | undefined {
  const isFrontmatter = /\.md$/i.test(source.path);
  for (let at = 0, line; (line = lines[at]); at++) {
    if (/^\s*(#|$)|^---/.test(line.text)) continue;
    const shape =
      oddIndentation(line, lines) ??
      oddDash(line) ??
      oddColon(line) ??
      codeFence(line) ??
      strayText(line, lines, isFrontmatter);
    if (shape) return shape;
    const { value, continued } = valueAt(source, lines, at) ?? { continued: [] };
    at += continued.length;
    if (!value || isReadable(value)) continue;
    for (const next of continued) {
      const mistake =
        oddIndentation(next, continued) ??
        oddDash(next) ??
        (/^[|>"']/.test(textAt(source, value.span)) ? undefined : indentedKey(next));
      if (mistake) return mistake;
    }
    // Quotes can go around the value only once it is known where it ends.
    const below = lines[at + 1];
    const stray = below && !oddColon(below) && strayText(below, lines, isFrontmatter);
    if (stray && stray.repair) return stray;
    const mistake = valueMistake(value);
    return repairs(value, mistake) ? mistake : { ...mistake, repair: undefined, alternative: undefined };
  }
  return undefined;
}

/** The scalar or bracketed value that starts on a line, and the further lines that it takes. */
function valueAt(
  source: SourceFile,
  lines: readonly Line[],
  at: number,
): { value: WrittenValue; continued: Line[] } | undefined {
  const line = lines[at];
  const [head = '', lead = '', key = ''] = KEY_OR_ITEM.exec(line?.text ?? '') ?? [];
  const isOnNextLine = /^(#|&\S+\s*$|$)/.test(line?.text.slice(head.length) ?? '');
  if (!line || (isOnNextLine && !(lead === '' && isText(key))) || (!key && !lead.includes('-')))
    return undefined;
  const indent = key ? lead.length : lead.lastIndexOf('-');
  let last = at;
  for (let next = at + 1, below; (below = lines[next]); next++) {
    if (/^\s*(#|$)/.test(below.text)) continue;
    if (indentOf(below) <= indent && !/^\s*[\]}]/.test(below.text)) break;
    last = next;
  }
  const continued = lines.slice(at + 1, last + 1);
  const first = isOnNextLine ? continued.find(({ text }) => !/^\s*(#|$)/.test(text)) : line;
  if (!first) return undefined;
  const start = first.start + (isOnNextLine ? indentOf(first) : head.length);
  const end = start + source.text.slice(start, lines[last]?.end).trimEnd().length;
  return { value: { source, key, indent, span: { start, end } }, continued };
}

function repairs(value: WrittenValue, { repair }: SyntaxMistake): boolean {
  const { start } = value.span;
  const edits = (repair?.edits ?? []).map(({ span, text }) => ({
    span: { start: span.start - start, end: span.end - start },
    text,
  }));
  return isReadable(value, applyEdits(textAt(value.source, value.span), edits));
}

function isReadable({ source, span, key, indent }: WrittenValue, text = textAt(source, span)): boolean {
  // An alias needs its anchor, which lies outside the value.
  if (/^\*[\w-]+$/.test(text) && source.text.includes(`&${text.slice(1)}`)) return true;
  const entry = `${' '.repeat(indent)}${key ? 'key:' : '-'} ${text}`;
  return parseData(sourceFrom(source.path, entry), 'yaml').faults.length === 0;
}
