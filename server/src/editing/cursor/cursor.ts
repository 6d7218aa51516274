import type { DataNode, Entry } from '../../formats/node';
import { spanContains, type Span } from '../../base/source';

/** A key of a map, or a position in a list. */
export type Step = string | number;

/** What is being typed in YAML or JSON that need not parse yet. */
export interface Cursor {
  /** Leads to the value that is being typed, or to the map whose key is. */
  readonly path: readonly Step[];
  /** After a list's dash, both are true. */
  readonly mayBeKey: boolean;
  readonly mayBeValue: boolean;
  /** The key or value around the cursor, without quotes. */
  readonly word: Span;
  /** The quote before the word, or empty. */
  readonly quote: string;
  /** Inside brackets or braces. */
  readonly isFlow: boolean;
}

/** The key or value at an offset of a parsed document. */
interface NodeAtOffset {
  /** Leads to `node`. */
  readonly path: readonly Step[];
  readonly node: DataNode;
  /** Set when the offset is on the key of `node`. */
  readonly entry?: Entry;
}

export function nodeAtOffset(
  node: DataNode | undefined,
  offset: number,
  path: readonly Step[] = [],
): NodeAtOffset | undefined {
  if (!node || !spanContains(node.span, offset)) return undefined;
  if (node.kind === 'scalar') return { path, node };
  if (node.kind === 'list') {
    const index = node.items.findIndex((item) => spanContains(item.span, offset));
    return nodeAtOffset(node.items[index], offset, [...path, index]);
  }
  const entry = node.entries.find(({ keySpan }) => spanContains(keySpan, offset));
  if (entry) return { path: [...path, entry.key], node: entry.value, entry };
  const holder = node.entries.find(({ value }) => spanContains(value.span, offset));
  return holder && nodeAtOffset(holder.value, offset, [...path, holder.key]);
}

/** Where the word that goes on at `offset` ends. `rest` matches what may still belong to it. */
export function wordEnd(text: string, offset: number, rest: RegExp): number {
  return offset + (rest.exec(text.slice(offset, offset + 200))?.[0].length ?? 0);
}
