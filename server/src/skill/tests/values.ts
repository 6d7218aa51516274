import * as l10n from '@vscode/l10n';
import {
  entriesOf,
  entryOf,
  isNull,
  itemsOf,
  nodeAt,
  writtenText,
  type DataDocument,
  type DataNode,
  type Entry,
} from '../../formats/node';
import { closestTo } from '../../formats/closest';
import { firstLineIn, textAt, type SourceFile } from '../../base/source';
import { Unreadable } from './file';

// Each of these reads one value of a test file, or throws `Unreadable` with the reason.

export function checkSyntax({ faults: [fault], format }: DataDocument): void {
  if (!fault) return;
  const isExplained = fault.code === 'LIMIT' || fault.code === 'UNREADABLE';
  const message = isExplained
    ? fault.message
    : l10n.t(
        'This file is not valid {0}, so none of its cases can run. Fix the syntax here: {1}.',
        format.toUpperCase(),
        fault.message,
      );
  throw new Unreadable(fault.span, message);
}

/** A key with nothing after it counts as left out. */
export function filledEntry(node: DataNode | undefined, key: string): Entry | undefined {
  const entry = entryOf(node, key);
  return isNull(entry?.value) ? undefined : entry;
}

export function optionalText(source: SourceFile, node: DataNode, key: string): string | undefined {
  const entry = filledEntry(node, key);
  if (!entry) return undefined;
  const text = writtenText(source, entry.value);
  if (text !== undefined) return text.trim() || undefined;
  throw new Unreadable(
    entry.value.span,
    l10n.t('"{0}" is not text, so this case cannot run. Write it as text in quotes.', key),
  );
}

export function requiredText(source: SourceFile, node: DataNode, key: string): string {
  const text = optionalText(source, node, key);
  if (text !== undefined) return text;
  throw new Unreadable(
    firstLineIn(source, node.span),
    l10n.t('This case has no "{0}", so it cannot run. Add one.', key),
  );
}

export function listAt(node: DataNode | undefined, key: string): readonly DataNode[] {
  const entry = filledEntry(node, key);
  if (!entry) return [];
  if (entry.value.kind === 'list') return entry.value.items;
  throw new Unreadable(
    entry.keySpan,
    l10n.t('"{0}" is not a list, so what it holds cannot run. Write it as a list.', key),
  );
}

/** A misspelt or repeated key would leave a case testing something else than its author meant. */
export function checkKey(node: DataNode, { key, keySpan }: Entry, known: readonly string[]): void {
  if (!known.includes(key)) {
    const meant = closestTo(key, known);
    const message = meant
      ? l10n.t('"{0}" is not a key here, so what it says cannot be tested. Did you mean "{1}"?', key, meant)
      : l10n.t(
          '"{0}" is not a key here, so what it says cannot be tested. Use one of: {1}.',
          key,
          known.join(', '),
        );
    throw new Unreadable(keySpan, message, meant);
  }
  if (entriesOf(node).find((entry) => entry.key === key)?.keySpan !== keySpan) {
    throw new Unreadable(
      keySpan,
      l10n.t('"{0}" is written twice, so one of them would be ignored. Merge the two.', key),
    );
  }
}

/** For other tools' formats, whose files may have keys of their own: only a misspelling of a missing key is refused. */
export function checkSpelling(node: DataNode, known: readonly string[]): void {
  const missing = known.filter((key) => !entryOf(node, key));
  for (const entry of entriesOf(node))
    if (known.includes(entry.key) || closestTo(entry.key, missing)) checkKey(node, entry, known);
}

/** Recognises a key even if it is misspelt, so that the typo can be reported. */
export function hasKeyLike(node: DataNode | undefined, ...known: readonly string[]): boolean {
  return entriesOf(node).some(({ key }) => closestTo(key, known));
}

// People also write a check as a map, with its sentence under one of these.
const SENTENCE_KEYS = [
  'text',
  'description',
  'check',
  'assertion',
  'criterion',
  'expectation',
  'rubric',
  'prompt',
  'name',
];

export function sentenceIn(source: SourceFile, node: DataNode): string {
  if (node.kind === 'scalar') return writtenText(source, node)?.trim() ?? '';
  const sentence = SENTENCE_KEYS.map((key) => writtenText(source, nodeAt(node, key))).find(Boolean);
  return sentence ?? textAt(source, node.span).replace(/\s+/g, ' ');
}

/** The items of a list at the top of a file, or of the lists one key down. */
export function topLevelItemsOf(root: DataNode | undefined): DataNode[] {
  return [root, ...entriesOf(root).map(({ value }) => value)].flatMap(itemsOf);
}

/** An eval's `files`: paths, or maps with a `path`. */
export function pathsIn(source: SourceFile, items: readonly DataNode[]): string[] {
  return items.flatMap((item) => writtenText(source, nodeAt(item, 'path') ?? item) ?? []);
}
