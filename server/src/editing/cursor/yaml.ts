import { CST, Lexer } from 'yaml';
import type { SourceFile, Span } from '../../base/source';
import { wordEnd, type Cursor, type Step } from './cursor';

/** An open map or list. */
interface Level {
  /** Undefined in brackets or braces, where indentation means nothing. */
  readonly column: number | undefined;
  /** Undefined while a map in braces waits for a key. */
  step: Step | undefined;
}

interface Word {
  readonly start: number;
  readonly column: number;
  readonly text: string;
  readonly after: LineState;
}

/** What the line holds so far. */
type LineState = 'indent' | 'dash' | 'key';

/**
 * Follows the tokens up to the cursor. A parser would let a mistake further up, or the unfinished
 * line itself, move the cursor into the wrong map.
 */
export function yamlCursor({ text }: SourceFile, region: Span, offset: number): Cursor | undefined {
  const start = topLevelStart(text, region.start, offset);
  const tracker = new PathTracker();
  // The extra letter makes a word at the cursor even where nothing is typed yet.
  tracker.follow(`${text.slice(start, offset)}x`);
  const { word, isFlow } = tracker;
  // Text that spans lines, or is the content of a block, is prose.
  if (!word || /^$|^\s|\n/.test(word.text)) return undefined;
  if (!isFlow && word.after === 'indent') tracker.closeFrom(word.column);
  const awaitsKey = isFlow ? tracker.levels.at(-1)?.step === undefined : word.after === 'indent';
  // No key that could be offered has a space or a full-width colon.
  const isText = /[：\s]/.test(word.text);
  if (awaitsKey && isText) return undefined;
  const quote = /^["']/.exec(word.text)?.[0] ?? '';
  const rest = isFlow && !quote ? /^[^\s"':,}\]]*/ : /^(?:[^\s"':]|:(?=\S))*/;
  return {
    path: tracker.levels.flatMap((level) => level.step ?? []),
    mayBeKey: awaitsKey || (!isFlow && word.after === 'dash' && !isText),
    mayBeValue: !awaitsKey,
    word: { start: start + word.start + quote.length, end: wordEnd(text, offset, rest) },
    quote,
    isFlow,
  };
}

/** The last unindented key's line. Nothing above it matters, not even a quote left open. */
function topLevelStart(text: string, from: number, offset: number): number {
  for (let start = offset; start > from; start--) {
    if (text[start - 1] === '\n' && (start === offset || /[\w"'$]/.test(text.charAt(start)))) return start;
  }
  return from;
}

class PathTracker {
  readonly levels: Level[] = [];
  /** The last token but for spaces, if it is a scalar. */
  word: Word | undefined;
  private line: LineState = 'indent';

  get isFlow(): boolean {
    return this.levels.length > 0 && this.levels.at(-1)?.column === undefined;
  }

  follow(text: string): void {
    let [start, lineStart] = [0, 0];
    let isScalar = false;
    for (const token of new Lexer().lex(text)) {
      const type: CST.TokenType | null = isScalar ? null : CST.tokenType(token);
      isScalar = type === 'scalar';
      // The lexer's control tokens are not part of the text.
      if (isScalar || type === 'doc-mode') continue;
      this.take(type, { start, column: start - lineStart, text: token, after: this.line });
      if (type === 'flow-error-end') continue;
      if (token.includes('\n')) {
        lineStart = start + token.lastIndexOf('\n') + 1;
        this.line = 'indent';
      }
      start += token.length;
    }
  }

  /** Leaves the levels that text in this column cannot be inside. */
  closeFrom(column: number): void {
    while ((this.levels.at(-1)?.column ?? -1) >= column) this.levels.pop();
  }

  private take(type: CST.TokenType | null, token: Word): void {
    if (type === 'space') return;
    const previous = this.word;
    const isWord = type === null || type === 'single-quoted-scalar' || type === 'double-quoted-scalar';
    this.word = isWord ? token : undefined;
    if (type === 'map-value-ind' && previous) this.enterKey(previous);
    else if (type === 'seq-item-ind') this.enterItem(token.column);
    else this.takeBracket(type);
  }

  private takeBracket(type: CST.TokenType | null): void {
    const level = this.isFlow ? this.levels.at(-1) : undefined;
    if (type === 'flow-map-start') this.levels.push({ column: undefined, step: undefined });
    else if (type === 'flow-seq-start') this.levels.push({ column: undefined, step: 0 });
    else if (type === 'flow-error-end') while (this.isFlow) this.levels.pop();
    else if (level && (type === 'flow-map-end' || type === 'flow-seq-end')) this.levels.pop();
    else if (level && type === 'comma')
      level.step = typeof level.step === 'number' ? level.step + 1 : undefined;
  }

  private enterKey({ text, column, after }: Word): void {
    const step = text.replace(/^(["'])(.*)\1$/, '$2');
    const level = this.levels.at(-1);
    if (level && this.isFlow) level.step ??= step;
    // A second colon on a line is part of the text, whatever YAML says.
    if (this.isFlow || after === 'key') return;
    this.closeFrom(column);
    this.levels.push({ column, step });
    this.line = 'key';
  }

  private enterItem(column: number): void {
    if (this.isFlow || this.line === 'key') return;
    this.closeFrom(column + 1);
    const level = this.levels.at(-1);
    if (level?.column === column && typeof level.step === 'number') level.step++;
    else this.levels.push({ column, step: 0 });
    this.line = 'dash';
  }
}
