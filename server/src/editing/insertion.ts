import type { DataDocument } from '../formats/node';
import { quoteString, spellString } from '../formats/spell';
import { lineAround, insertion, type SourceFile, type TextEdit } from '../base/source';
import type { Cursor } from './cursor/cursor';
import type { Member, Suggestion } from './shapes/shape';

/** What accepting a completion does to the text. */
export interface Insertion extends TextEdit {
  /** A richer `text` in the snippet syntax of editors, who indent its lines like the current one. */
  readonly snippet?: string;
  /** A comma that JSON needs after the previous value. */
  readonly before?: TextEdit;
}

export interface CompletionPoint extends Cursor {
  readonly source: SourceFile;
  readonly format: DataDocument['format'];
  readonly offset: number;
  /** Goes before what is inserted. */
  readonly lead?: string;
}

const JSON_VALUES = { text: '"$0"', list: '[$0]', map: '{$0}', number: '$0', boolean: '$0' };

export function hasColon({ source, word }: CompletionPoint): boolean {
  return /^["']?[ \t]*:/.test(source.text.slice(word.end, word.end + 40));
}

export function keyInsertion({ name, types: [type = 'text'] }: Member, point: CompletionPoint): Insertion {
  const { source, format, word, quote, isFlow, lead = '' } = point;
  const spelt = format === 'yaml' && /^\$\w+$/.test(name) ? name : spell(name, point);
  if (hasColon(point)) return { span: word, text: quote ? name : spelt };

  const span = { start: word.start, end: word.end + Number(source.text[word.end] === quote) };
  const head = `${quote ? name + quote : lead + spelt}:`;
  const plain = { span, text: `${head} ` };
  if (format === 'json') {
    const comma = source.text.slice(span.end).trimStart().startsWith('"') ? ',' : '';
    return { ...plain, snippet: `${escape(head)} ${JSON_VALUES[type]}${comma}`, before: missingComma(point) };
  }
  if (isFlow || (type !== 'map' && type !== 'list')) return plain;
  const dashes =
    source.text.slice(lineAround(source, word.start).start, word.start - quote.length).trimStart() + lead;
  return {
    ...plain,
    snippet: `${escape(head)}\n${' '.repeat(dashes.length + 2)}${type === 'list' ? '- ' : ''}$0`,
  };
}

export function valueInsertion({ value, kind, kept = 0 }: Suggestion, point: CompletionPoint): Insertion {
  const { source, word, offset, quote, lead = '' } = point;
  // In quotes, a placeholder may be followed at once by more text, which must stay.
  const rest =
    kind === 'variable' ? /^[\w.]*\}?/.exec(source.text.slice(offset, word.end + 1))?.[0] : undefined;
  const span = { start: word.start + kept, end: rest === undefined ? word.end : offset + rest.length };
  if (typeof value !== 'string') return { span, text: lead + JSON.stringify(value) };
  if (quote === '"') return { span, text: JSON.stringify(value).slice(1, -1) };
  if (quote) return { span, text: value.replaceAll("'", "''") };
  return { span, text: kept > 0 ? value : lead + spell(value, point) };
}

function spell(text: string, { format, isFlow }: CompletionPoint): string {
  return format === 'yaml' && isFlow && /[,[\]{}]/.test(text) ? quoteString(text) : spellString(text, format);
}

function missingComma({ source, word, quote }: CompletionPoint): TextEdit | undefined {
  const end = source.text.slice(0, word.start - quote.length).trimEnd().length;
  return /[{,]/.test(source.text.charAt(end - 1)) ? undefined : insertion(end, ',');
}

function escape(text: string): string {
  return text.replace(/[\\$}]/g, '\\$&');
}
