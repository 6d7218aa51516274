import * as l10n from '@vscode/l10n';
import { modify } from 'jsonc-parser';
import { UserError } from '../base/faults';
import { nameOf } from '../base/paths';
import { lineAround, lineEndOf, textAt, insertion, type Span, type TextEdit } from '../base/source';
import {
  entryOf,
  isNull,
  itemsOf,
  nodeAt,
  valueOf,
  type DataDocument,
  type Json,
  type ListNode,
  type MapNode,
  type Scalar,
} from './node';
import { spellBlock, spellFlow, spellString } from './spell';

// These edits touch only the text that they add or replace, so comments and layout stay.
// They throw a `UserError` when something of another shape is in the way.

/** Sets the scalar at a path of keys, adding the maps that lead to it. */
export function setScalar(document: DataDocument, path: readonly string[], value: Scalar): TextEdit[] {
  if (document.format === 'json') return modifyJson(document, path, value);
  const node = nodeAt(document.root, ...path);
  if (!node) return add(document, path, value);
  const parent = nodeAt(document.root, ...path.slice(0, -1));
  const isInBlockMap = typeof value === 'string' && parent?.kind === 'map' && !parent.flow;
  const text = isInBlockMap ? spellString(value) : spellFlow(value);
  const needsSpace = /[:：]/.test(document.source.text[node.span.start - 1] ?? '');
  const isBlock = node.kind === 'scalar' && node.style === 'block';
  const headerComment = isBlock
    ? /^[|>][-+\d]*([ \t]+#.*)/.exec(textAt(document.source, node.span))?.[1]
    : '';
  const isBeforeComment = document.source.text[node.span.end] === '#';
  const spelt = `${needsSpace ? ' ' : ''}${text}${headerComment ?? ''}${isBeforeComment ? ' ' : ''}`;
  return [{ span: node.span, text: spelt }];
}

/** Adds items to the end of the list at a path of keys, which is made if need be. */
export function appendItems(document: DataDocument, path: readonly string[], items: Json[]): TextEdit[] {
  const node = nodeAt(document.root, ...path);
  if (!node || isNull(node)) return add(document, path, items);
  if (node.kind !== 'list') throw unexpectedValue(document, path);
  if (document.format === 'json')
    return modifyJson(document, path, [...itemsOf(node).map(valueOf), ...items]);
  return [extend(document, node, items)];
}

function add(document: DataDocument, path: readonly string[], value: Json): TextEdit[] {
  if (document.format === 'json') return modifyJson(document, path, value);
  let node = document.root;
  let keySpan: Span | undefined;
  let depth = 0;
  for (const key of path) {
    const entry = entryOf(node, key);
    if (!entry) break;
    [node, keySpan, depth] = [entry.value, entry.keySpan, depth + 1];
  }
  const rest = path.slice(depth).reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
  if (node?.kind === 'map') return [extend(document, node, rest)];
  if (node && !isNull(node)) throw unexpectedValue(document, path.slice(0, depth));
  const removal = node ? [{ span: node.span, text: '' }] : [];
  if (keySpan) return [...removal, linesAfter(document, keySpan.end, columnOf(document, keySpan) + 2, rest)];
  const { source, span } = document;
  const lineEnd = lineEndOf(source);
  const lead = span.end > 0 && source.text[span.end - 1] !== '\n' ? lineEnd : '';
  const text = lead + spellBlock(rest).join(lineEnd) + lineEnd;
  return [...removal, insertion(span.end, text)];
}

/** `more` is of the same kind as the node. */
function extend(document: DataDocument, node: MapNode | ListNode, more: Json): TextEdit {
  const last = node.kind === 'map' ? node.entries.at(-1)?.value : node.items.at(-1);
  if (node.flow) {
    const at = last?.span.end ?? node.span.start + 1;
    return insertion(at, (last ? ', ' : '') + spellFlow(more).slice(1, -1).trim());
  }
  const first = node.kind === 'map' ? node.entries[0]?.keySpan : undefined;
  return linesAfter(document, (last ?? node).span.end, columnOf(document, first ?? node.span), more);
}

function linesAfter({ source }: DataDocument, offset: number, indent: number, value: Json): TextEdit {
  const { end } = lineAround(source, offset);
  const lines = spellBlock(value).map((line) => lineEndOf(source) + ' '.repeat(indent) + line);
  return insertion(end, lines.join(''));
}

function modifyJson({ source, span }: DataDocument, path: readonly string[], value: Json): TextEdit[] {
  const text = textAt(source, span);
  const indent = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    eol: lineEndOf(source),
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
  };
  return modify(text, [...path], value, { formattingOptions }).map(({ offset, length, content }) => ({
    span: { start: span.start + offset, end: span.start + offset + length },
    text: content,
  }));
}

function columnOf({ source }: DataDocument, span: Span): number {
  return span.start - lineAround(source, span.start).start;
}

function unexpectedValue({ source }: DataDocument, path: readonly string[]): UserError {
  return new UserError(
    l10n.t(
      '{0} holds something unexpected at "{1}", so it was not changed. Correct the file and try again.',
      nameOf(source.path),
      path.join('.') || '/',
    ),
  );
}
