import type { Span } from '../base/source';
import { derivedFromText } from '../base/derived';
import type { SkillMarkdown } from './skill';

export interface Heading {
  readonly kind: 'heading';
  readonly level: number;
  readonly title: string;
  readonly span: Span;
}

export interface CodeBlock {
  readonly kind: 'code';
  readonly language: string;
  /** With the fences. */
  readonly span: Span;
  readonly content: Span;
}

export type Block = Heading | CodeBlock;

/**
 * The body's headings and fenced code, in order. Every skill's body passes through here, and a full
 * Markdown parse of them would cost several times the rest of a check.
 */
export const blocksOf = derivedFromText(({ source, bodyStart }: SkillMarkdown): readonly Block[] =>
  scan(source.text, bodyStart),
);

function scan(text: string, from: number): Block[] {
  const blocks: Block[] = [];
  const marker = /^(?:[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}|~{3,})| {0,3}(#{1,6})[ \t])(.*)/gm;
  marker.lastIndex = from;
  let open: { fence: string; language: string; line: Span } | undefined;
  const close = (contentEnd: number, end: number): void => {
    if (!open) return;
    const content = { start: open.line.end, end: contentEnd };
    blocks.push({ kind: 'code', language: open.language, span: { start: open.line.start, end }, content });
    open = undefined;
  };
  for (let match; (match = marker.exec(text));) {
    const [, fence, hashes, rest = ''] = match;
    const line = { start: match.index, end: marker.lastIndex };
    if (open) {
      if (fence?.startsWith(open.fence) && !rest.trim()) close(line.start, line.end);
    } else if (hashes) {
      blocks.push({ kind: 'heading', level: hashes.length, title: rest.trim(), span: line });
    } else if (fence && !(fence.startsWith('`') && rest.includes('`'))) {
      open = { fence, language: rest.trim().split(/\s/, 1).join('').toLowerCase(), line };
    }
  }
  close(text.length, text.length);
  return blocks;
}
