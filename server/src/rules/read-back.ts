import { isDeepStrictEqual } from 'node:util';
import type { DataDocument, DataNode, Json } from '../formats/node';
import { parseData } from '../formats/parse';
import { readFrontmatter } from '../skill/frontmatter';
import { applyEdits, type SourceFile, type Span, type TextEdit } from '../base/source';
import type { Fix, Intent, ParsedValues, Value } from './finding';
import { overlaps } from './places';

/** Reading back takes time with the square of their number. */
const MAX_EDITS = 2000;

/** Marks a safe fix as unsafe unless the edited file parses to what its `intent` says. */
export function checkedFix(fix: Fix): Fix {
  const isFaithful = (): boolean =>
    fix.changes.every(
      (change) => change.kind !== 'edit' || readsBack(change.source, change.edits, fix.intent),
    );
  return fix.isSafe && !isFaithful() ? { ...fix, isSafe: false } : fix;
}

function readsBack(source: SourceFile, edits: readonly TextEdit[], intent: Intent = { values: [] }): boolean {
  if (edits.length > MAX_EDITS) return false;
  const { read = readData, part = { start: 0, end: source.text.length } } = intent;
  const before = read(source, part);
  const after = read({ ...source, text: applyEdits(source.text, edits) }, moved(part, edits));
  if (!after) return false;
  const named = new Set<string>();
  for (const { span, reads } of intent.values) {
    const place = moved(span, edits);
    if (after.faults.some(({ start }) => place.start <= start && start < place.end)) return false;
    const found = [...after.values].filter(([, value]) => overlaps(value.span, place));
    if (reads !== undefined && (found.length !== 1 || found[0]?.[1].value !== reads)) return false;
    for (const [path] of found) named.add(path);
  }
  if (!before) return true;
  // What could not be read before has no value to keep.
  const garbled = before.garbled.map((span) => moved(span, edits));
  const others = ({ values }: ParsedValues, unread: readonly Span[]): Map<string, Json> =>
    new Map(
      [...values]
        .filter(([path]) => !prefixesOf(path).some((prefix) => named.has(prefix)))
        .filter(([, { span }]) => !unread.some(({ start, end }) => start <= span.start && span.start <= end))
        .map(([path, { value }]) => [path, value]),
    );
  return (
    (after.faults.length === 0 || before.faults.length > 0) &&
    isDeepStrictEqual(others(before, before.garbled), others(after, garbled))
  );
}

/** A Markdown file's frontmatter, or the whole of any other file. */
function readData(source: SourceFile): ParsedValues | undefined {
  const document = /\.md$/i.test(source.path) ? readFrontmatter(source) : parseData(source);
  return document && valuesOf(document);
}

export function valuesOf({ root, faults, span }: DataDocument): ParsedValues {
  return {
    values: new Map(root && leavesOf(root, '')),
    faults: faults.map((fault) => fault.span),
    garbled: [...new Set(faults.map((fault) => fault.block ?? span))],
  };
}

/** Of a repeated key the last counts, as it does for hosts. */
function leavesOf(node: DataNode, path: string): [string, Value][] {
  if (node.kind === 'scalar') return [[path, node]];
  const children =
    node.kind === 'list' ? node.items.entries() : new Map(node.entries.map(({ key, value }) => [key, value]));
  const leaves = [...children].flatMap(([step, child]) => leavesOf(child, `${path}\0${step}`));
  return leaves.length > 0 || !path
    ? leaves
    : [[path, { span: node.span, value: node.kind === 'list' ? [] : {} }]];
}

function prefixesOf(path: string): string[] {
  return path.split('\0').map((_, at, steps) => steps.slice(0, at + 1).join('\0'));
}

/** Where the span lies after the edits, with whatever was inserted at its ends. */
function moved({ start, end }: Span, edits: readonly TextEdit[]): Span {
  const growth = (isBefore: (span: Span) => boolean): number =>
    edits.reduce(
      (sum, { span, text }) => sum + (isBefore(span) ? text.length - (span.end - span.start) : 0),
      0,
    );
  return {
    start: start + growth((span) => span.start < start && span.end <= start),
    end: end + growth((span) => span.end <= end),
  };
}
