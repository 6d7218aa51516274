import type { SourceFile, Span } from '../base/source';

export type Scalar = string | number | boolean | null;
export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export interface ScalarNode {
  readonly kind: 'scalar';
  readonly value: Scalar;
  /** The number as JSON spells it, where `value` is only the nearest double. */
  readonly exact?: string;
  /** Includes quotes and a block's `>` or `|` header, but no trailing line end. */
  readonly span: Span;
  readonly style: 'plain' | 'single' | 'double' | 'block';
}

export interface ListNode {
  readonly kind: 'list';
  readonly items: readonly DataNode[];
  readonly span: Span;
  readonly flow: boolean;
}

export interface MapNode {
  readonly kind: 'map';
  /** In file order, repeated keys included. */
  readonly entries: readonly Entry[];
  readonly span: Span;
  readonly flow: boolean;
}

export interface Entry {
  readonly key: string;
  readonly keySpan: Span;
  readonly value: DataNode;
}

/** A YAML or JSON value that knows where it is written. */
export type DataNode = ScalarNode | ListNode | MapNode;

export interface SyntaxFault {
  /** A code of the `yaml` or `jsonc-parser` library, or `LIMIT` or `UNREADABLE`, whose messages are for users. */
  readonly code: string;
  readonly message: string;
  readonly span: Span;
  /** In frontmatter, the lines of the top-level key that holds the fault. */
  readonly block?: Span;
}

/** Broken input still yields as much of a tree as can be read. */
export interface DataDocument {
  readonly source: SourceFile;
  readonly format: 'yaml' | 'json' | 'jsonl' | 'csv';
  /** The part of the file that was parsed. */
  readonly span: Span;
  readonly root: DataNode | undefined;
  readonly faults: readonly SyntaxFault[];
}

/** Of a repeated key, the last. */
export function entryOf(node: DataNode | undefined, key: string): Entry | undefined {
  return node?.kind === 'map' ? node.entries.findLast((entry) => entry.key === key) : undefined;
}

export function nodeAt(
  node: DataNode | undefined,
  ...path: readonly (string | number)[]
): DataNode | undefined {
  return path.reduce(
    (parent, step) =>
      parent?.kind === 'list' ? parent.items[Number(step)] : entryOf(parent, String(step))?.value,
    node,
  );
}

export function itemsOf(node: DataNode | undefined): readonly DataNode[] {
  return node?.kind === 'list' ? node.items : [];
}

/** A single value counts as a list of one. */
export function asList(node: DataNode | undefined): readonly DataNode[] {
  return node?.kind === 'list' ? node.items : node ? [node] : [];
}

export function entriesOf(node: DataNode | undefined): readonly Entry[] {
  return node?.kind === 'map' ? node.entries : [];
}

/** A key with nothing after it, or with `null`. */
export function isNull(node: DataNode | undefined): boolean {
  return node?.kind === 'scalar' && node.value === null;
}

/** The node and every value below it. */
export function* nodesIn(node: DataNode | undefined): Generator<DataNode> {
  if (!node) return;
  yield node;
  if (node.kind === 'list') for (const item of node.items) yield* nodesIn(item);
  if (node.kind === 'map') for (const entry of node.entries) yield* nodesIn(entry.value);
}

export function stringOf(node: DataNode | undefined): string | undefined {
  return node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;
}

/** A scalar as its author meant it: `2.10` stays "2.10" although YAML reads a number. */
export function writtenText(source: SourceFile, node: DataNode | undefined): string | undefined {
  if (node?.kind !== 'scalar' || node.value === null) return undefined;
  return typeof node.value === 'string' ? node.value : source.text.slice(node.span.start, node.span.end);
}

export function valueOf(node: DataNode): Json {
  return mapScalars(node, ({ value }) => value);
}

/** The node's value, with each scalar read by `read`. */
export function mapScalars(node: DataNode, read: (scalar: ScalarNode) => Json): Json {
  if (node.kind === 'scalar') return read(node);
  if (node.kind === 'list') return node.items.map((item) => mapScalars(item, read));
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, mapScalars(value, read)]));
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
