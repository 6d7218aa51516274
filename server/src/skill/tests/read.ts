import * as l10n from '@vscode/l10n';
import { entriesOf, itemsOf, type DataDocument, type DataNode } from '../../formats/node';
import { parseData } from '../../formats/parse';
import type { Skill } from '../skill';
import { nameOf, parentOf } from '../../base/paths';
import { legibleText, lineAround, sourceFrom, type SourceFile } from '../../base/source';
import { evals } from './evals';
import { describeNoCases, TestFileBuilder, Unreadable, unreadableFile, type TestFile } from './file';
import type { TestFormat } from './format';
import { skilltest } from './skilltest';
import { triggerSet } from './trigger-set';
import { triggerTests } from './trigger-tests';
import { checkSyntax, hasKeyLike } from './values';

/** The first that fits a file reads it. */
const FORMATS: readonly TestFormat[] = [skilltest, triggerTests, evals, triggerSet];

const TEST_WORD = new RegExp(
  [...new Set(FORMATS.flatMap(({ content }) => content?.words ?? []))].join('|'),
  'i',
);
const TEST_LIKE_NAME = /trigger|eval|queries|routing|prompts|cases|skilltest/i;

/** The format that a file's name suggests. */
export function formatNamed(name: string): TestFormat | undefined {
  return FORMATS.find(({ names }) => names.test(name));
}

/** Reads a JSON or YAML file in the format that it fits. Undefined for a file that is plainly no test file. */
export function readDataFile(skill: Skill, source: SourceFile): TestFile | undefined {
  const named = formatNamed(nameOf(source.path));
  if (named && !named.content) return build(skill, parseData(source), named);
  const text = legibleText(source);
  const isSuspect = named !== undefined || mayHoldTests(skill, source);
  if (!isSuspect && !TEST_WORD.test(text)) return undefined;

  const document = parseData(source);
  // A file in another encoding is refused, but its content still tells its format.
  const { root, faults } = source.fault ? parseData(sourceFrom(source.path, text)) : document;
  const isMalformed = faults.length > 0;
  const format =
    FORMATS.find(({ content }) => content?.fits(root)) ??
    (isMalformed ? FORMATS.find(({ content }) => content?.signature.test(text)) : undefined);
  if (format) return build(skill, document, format);

  // Empty, or cut off before its first key is complete.
  const isStub = isMalformed ? !/["']\s*:|:\s/.test(text) : !root;
  if (isSuspect && (isStub || (named && (isMalformed || source.fault))))
    return build(skill, document, { ...(named ?? triggerSet), read: () => undefined });
  if (!named?.content || isEmptyList(root) || holdsOtherRecords(root)) return undefined;
  const message = l10n.t(
    'This file has the name of a test file but not its shape, so nothing in it runs. Write it as {0}.',
    named.content.outline,
  );
  return unreadableFile(skill, source, message);
}

/** Tells a test file from a fixture without its text. A fixture may be empty or huge on purpose, but not unreadable. */
function mayHoldTests(skill: Skill, { path, text, fault }: SourceFile): boolean {
  const isLocked = fault !== undefined && fault !== 'too-large' && text === '';
  const folder = parentOf(path);
  return (
    TEST_LIKE_NAME.test(nameOf(path)) || (folder !== skill.folder && (isLocked || nameOf(folder) === 'evals'))
  );
}

/** Other tools keep records of their own under the same file names. */
function holdsOtherRecords(root: DataNode | undefined): boolean {
  const records = [root, ...entriesOf(root).map(({ value }) => value)]
    .flatMap(itemsOf)
    .filter(({ kind }) => kind === 'map');
  return records.length > 0 && !records.some((record) => hasKeyLike(record, 'prompt', 'query'));
}

/** An empty list is written on purpose. Any other empty file may be a damaged one. */
function isEmptyList(node: DataNode | undefined): boolean {
  return node?.kind === 'list' && node.items.length === 0;
}

function build(skill: Skill, document: DataDocument, { spec, read }: TestFormat): TestFile {
  const { source, root } = document;
  const file = new TestFileBuilder(skill, source, spec);
  file.attempt(() => {
    if (source.fault || source.text.trim() !== '') checkSyntax(document);
    read(file, document);
    const isLeftEmpty = entriesOf(root).some(({ value }) => isEmptyList(value));
    if (file.isEmpty && !isLeftEmpty) throw new Unreadable(lineAround(source, 0), describeNoCases());
  });
  return file.build();
}
