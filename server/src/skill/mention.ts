import { textAt, type SourceFile, type Span } from '../base/source';
import { writtenText, type DataNode } from '../formats/node';
import type { Mention } from './skill';

/** A scalar's text, located without its quotes. */
export function mentionOf(source: SourceFile, node: DataNode | undefined): Mention | undefined {
  const text = writtenText(source, node)?.trim();
  return node && text ? { source, text, span: narrow(source, node.span, text) } : undefined;
}

/** The part of a span that spells `text`, or all of it when quoting or folding spells it differently. */
export function narrow(source: SourceFile, span: Span, text: string): Span {
  const at = textAt(source, span).lastIndexOf(text);
  return at < 0 ? span : { start: span.start + at, end: span.start + at + text.length };
}
