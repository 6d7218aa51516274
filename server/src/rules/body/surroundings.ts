import { blocksOf, type CodeBlock } from '../../skill/markdown';
import type { SkillMarkdown } from '../../skill/skill';
import { textAt, type Span } from '../../base/source';

/** What kind of Markdown a place in the body lies in. */
export type MarkdownContext =
  | { readonly kind: 'prose' | 'comment' | 'indented' }
  | { readonly kind: 'span'; readonly span: Span }
  | { readonly kind: 'fence'; readonly block: CodeBlock };

/** How far to look either way, so that one huge line cannot make a check quadratic. */
const REACH = 2000;
const PARAGRAPH_BREAK = /\n(?=[ \t]*(?:[\r\n|#]|[-*+] |\d+[.)] |```|~~~))/y;

export function surroundingsOf(markdown: SkillMarkdown, offset: number): MarkdownContext {
  const { text } = markdown.source;
  const block = blockAt(markdown, offset);
  if (block) return { kind: 'fence', block };
  const line = lineNear(text, offset);
  const written = text.slice(line.start, line.end);
  const { start, end } = paragraphAround(markdown, line);
  for (const match of text.slice(start, end).matchAll(/(?<![`\\])(`+)(?!`)[^]*?(?<!`)\1(?!`)/g)) {
    const span = { start: start + match.index, end: start + match.index + match[0].length };
    if (span.start <= offset && offset < span.end) return { kind: 'span', span };
  }
  const before = text.slice(Math.max(markdown.bodyStart, offset - REACH), offset);
  if (before.lastIndexOf('<!--') > before.lastIndexOf('-->')) return { kind: 'comment' };
  return { kind: /^( {4}|\t)/.test(written) && isIndentedCode(before) ? 'indented' : 'prose' };
}

/** Whether a path stands in a block of code, or in inline code beside other words. Alone, it only names a file. */
export function isInCommand(markdown: SkillMarkdown, { start }: Span): boolean {
  const around = surroundingsOf(markdown, start);
  return around.kind === 'span'
    ? textAt(markdown.source, around.span).includes(' ')
    : around.kind === 'fence';
}

export function lineNear(text: string, offset: number): Span {
  const from = Math.max(0, offset - REACH);
  const length = text.slice(offset, offset + REACH).search(/[\r\n]|$/);
  return { start: from + text.slice(from, offset).lastIndexOf('\n') + 1, end: offset + length };
}

/** Inline code may be wrapped over several lines, but ends with its paragraph, list item or table row. */
function paragraphAround({ source: { text }, bodyStart }: SkillMarkdown, line: Span): Span {
  const from = Math.max(bodyStart, line.start - REACH);
  const near = text.slice(from, line.end + REACH);
  const isBreak = (at: number): boolean => {
    PARAGRAPH_BREAK.lastIndex = at;
    return PARAGRAPH_BREAK.test(near);
  };
  let before = line.start - from - 1;
  while (before > 0 && !isBreak(before)) before = near.lastIndexOf('\n', before - 1);
  let after = near.indexOf('\n', line.end - from);
  while (after >= 0 && !isBreak(after)) after = near.indexOf('\n', after + 1);
  const start = from + Math.max(0, before);
  return {
    start: /^\s*(```|~~~)/.test(text.slice(start, line.start)) ? line.start : start,
    end: after < 0 ? line.end + REACH : from + after,
  };
}

function blockAt(markdown: SkillMarkdown, offset: number): CodeBlock | undefined {
  const block = blocksOf(markdown).findLast(({ span }) => span.start <= offset);
  return block?.kind === 'code' && offset < block.span.end ? block : undefined;
}

/** Indented lines are code after a blank line, unless they belong to a list. */
function isIndentedCode(before: string): boolean {
  const lines = before.split('\n').slice(0, -1);
  const outer = lines.findLastIndex((line) => /^ {0,3}\S/.test(line));
  return lines[outer + 1]?.trim() === '' && !/^\s*([-*+]|\d+[.)]) /.test(lines[outer] ?? '');
}
