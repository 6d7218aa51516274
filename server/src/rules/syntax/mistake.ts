import type { Span, TextEdit } from '../../base/source';

/** A syntax mistake in its author's terms. */
export interface SyntaxMistake {
  readonly span: Span;
  readonly wrong: string;
  readonly remedy: string;
  readonly repair?: Repair;
  /** For the other thing that the author may have meant. */
  readonly alternative?: Repair;
}

export interface Repair {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** The author might have meant something else. */
  readonly isGuess?: boolean;
  /** What the edited text must then read as, where the repair quotes it. */
  readonly reads?: string;
}

/** One line of a file, without its line end. */
export interface Line extends Span {
  readonly text: string;
}

export function linesIn(text: string, span: Span): Line[] {
  let start = span.start;
  return text
    .slice(span.start, span.end)
    .split('\n')
    .map((raw) => {
      const content = raw.replace(/\r$/, '');
      const line = { text: content, start, end: start + content.length };
      start += raw.length + 1;
      return line;
    });
}

export function indentOf({ text }: Line): number {
  return text.length - text.trimStart().length;
}
