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
const SENTENCE_KEY = /^(text|description|check|assertion|criterion|expectation|rubric|prompt|name)$/;
/** Keys that only label or weigh a check, or set up its grader. */
const BOOKKEEPING =
  /^(id|name|weight|points|(m(ax|in)_?)?(score|tokens)|(pass_)?threshold|model|timeout|critical|required|severity|priority|category|tags|passed|evidence)$/i;
/** A type that says what to do with the text, as `not_contains` does and `quality` does not. */
const OPERATOR =
  /contain|includ|exclud|regex|match|equal|exist|absen|forbid|avoid|neg|anti|fail|(^|[-_])not?([-_]|$)/i;

/** A map is cut down to its sentence only if it says no more. A `type` or a `value` beside it may reverse or narrow it. */
export function sentenceIn(source: SourceFile, node: DataNode): string {
  const flat = (value: DataNode): string =>
    writtenText(source, value)?.trim() ?? textAt(source, value.span).replace(/\s+/g, ' ');
  if (node.kind === 'scalar') return writtenText(source, node)?.trim() ?? '';
  const filled = entriesOf(node).filter(({ value }) => !isNull(value) && flat(value) !== '');
  const isType = ({ key }: Entry): boolean => key === 'type' || key === 'kind';
  const isTelling = (entry: Entry): boolean =>
    isType(entry) ? OPERATOR.test(flat(entry.value)) : !BOOKKEEPING.test(entry.key);
  const sentences = filled.filter(({ key }) => SENTENCE_KEY.test(key));
  const [only = sentences[0], ...more] = filled.filter(isTelling);
  if (only && more.length === 0 && sentences.includes(only)) return flat(only.value);
  if (sentences.length === 0) return flat(node);
  // The lead makes a report readable. `text` may be only what a check looks for.
  const lead = sentences.find(({ key }) => /^(description|assertion|criterion)$/.test(key));
  const rest = filled
    .filter(
      (entry) => entry !== lead && (isTelling(entry) || isType(entry) || (!lead && entry.key === 'name')),
    )
    .map(({ key, value }) => `${key}: ${flat(value)}`)
    .join('; ');
  return lead ? `${flat(lead.value)} (${rest})` : rest;
}

/** The items of a list at the top of a file, or of the lists one key down. */
export function topLevelItemsOf(root: DataNode | undefined): DataNode[] {
  return [root, ...entriesOf(root).map(({ value }) => value)].flatMap(itemsOf);
}

/** An eval's `files`: paths, or maps with a `path`. */
export function pathsIn(source: SourceFile, items: readonly DataNode[]): string[] {
  return items.flatMap((item) => writtenText(source, nodeAt(item, 'path') ?? item) ?? []);
}
