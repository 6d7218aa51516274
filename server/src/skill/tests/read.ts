import * as l10n from '@vscode/l10n';
import { entriesOf, itemsOf, type DataDocument, type DataNode } from '../../formats/node';
import { parseData } from '../../formats/parse';
import type { Skill } from '../skill';
import { nameOf, parentOf } from '../../base/paths';
import { legibleText, lineAround, sourceFrom, type SourceFile } from '../../base/source';
import { isEvals, readEvals } from './evals';
import {
  describeNoCases,
  TestFileBuilder,
  Unreadable,
  unreadableFile,
  type TestFile,
  type TestFormat,
} from './file';
import { readSkilltest } from './skilltest';
import { isTriggerSet, isTriggerTests, readTriggerSet, readTriggerTests } from './triggers';
import { checkSyntax, hasKeyLike } from './values';

interface DataFormat {
  readonly format: TestFormat;
  /** Names that mark a file as this format's even when it cannot be read. */
  readonly names: RegExp;
  /** Text that marks a file as this format's although it does not parse. */
  readonly signature: RegExp;
  /** What a file of this format looks like, for a message. */
  readonly outline: string;
  readonly fits: (root: DataNode | undefined) => boolean;
  readonly read: (file: TestFileBuilder, document: DataDocument) => void;
}

const SKILLTEST_NAME = /^skilltest\.ya?ml$/;

// Any file of these formats holds one of these words; one without is not even parsed.
const TEST_WORD = /trigger|prompt|query|skill_name/i;
const TEST_LIKE_NAME = /trigger|eval|queries|routing|prompts|cases|skilltest/i;

const dataFormats: readonly DataFormat[] = [
  {
    format: 'trigger-tests',
    names: /^trigger_tests\.ya?ml$/,
    signature: /^["']?should_(not_)?trigger_prompts\b/m,
    outline: 'should_trigger_prompts: [{prompt}]',
    fits: isTriggerTests,
    read: readTriggerTests,
  },
  {
    format: 'evals',
    names: /^evals\.json$/,
    signature:
      /^\s*\{\W*(skill_name|evals)\b|^(?=[^]*\bprompt["'”]?\s*:)[^]*\b(expected_output|expectations|assertions)\b/,
    outline: '{"evals": [{"prompt", "expectations"}]}',
    fits: isEvals,
    read: readEvals,
  },
  {
    format: 'trigger-set',
    names: /^(eval_set|(eval|train|validation)_queries|trigger[-_](evals?|tests?|queries|set))\.json$/,
    signature: /\bshould_trigger\b|^\s*\[\s*\{\W*query\b/,
    outline: '[{"query", "should_trigger"}]',
    fits: isTriggerSet,
    read: readTriggerSet,
  },
];

/** The format that a file's name alone promises. */
export function formatNamed(name: string): TestFormat | undefined {
  return SKILLTEST_NAME.test(name) ? 'skilltest' : dataFormats.find(({ names }) => names.test(name))?.format;
}

/** Reads a JSON or YAML file by its shape. Undefined for a file that is plainly something else. */
export function readDataFile(skill: Skill, source: SourceFile): TestFile | undefined {
  const name = nameOf(source.path);
  if (SKILLTEST_NAME.test(name))
    return build(skill, parseData(source), { format: 'skilltest', read: readSkilltest });
  const text = legibleText(source);
  const named = dataFormats.find(({ names }) => names.test(name));
  const isSuspect = named !== undefined || mayHoldTests(skill, source);
  if (!isSuspect && !TEST_WORD.test(text)) return undefined;

  const document = parseData(source);
  // A file in another encoding is refused, but its shape still tells whose it is.
  const { root, faults } = source.fault ? parseData(sourceFrom(source.path, text)) : document;
  const isMalformed = faults.length > 0;
  const format =
    dataFormats.find(({ fits }) => fits(root)) ??
    (isMalformed ? dataFormats.find(({ signature }) => signature.test(text)) : undefined);
  if (format) return build(skill, document, format);

  // Cut off before its first key is complete, if there is anything at all.
  const isStub = isMalformed ? !/["']\s*:|:\s/.test(text) : !root;
  if (isSuspect && (isStub || (named && (isMalformed || source.fault))))
    return build(skill, document, { format: named?.format ?? 'trigger-set', read: () => undefined });
  return named && !isEmptyList(root) && !holdsOtherRecords(root)
    ? unreadableFile(
        skill,
        source,
        l10n.t(
          'This file has the name of a test file but not its shape, so nothing in it runs. Write it as {0}.',
          named.outline,
        ),
      )
    : undefined;
}

/** With no text to go by, this tells a test from a fixture: one may be empty or huge on purpose, but not locked. */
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

/** Written on purpose, while a file that is empty in any other way may be what damage left. */
function isEmptyList(node: DataNode | undefined): boolean {
  return node?.kind === 'list' && node.items.length === 0;
}

function build(
  skill: Skill,
  document: DataDocument,
  { format, read }: Pick<DataFormat, 'format' | 'read'>,
): TestFile {
  const { source, root } = document;
  const file = new TestFileBuilder(skill, source, format);
  file.attempt(() => {
    if (source.fault || source.text.trim() !== '') checkSyntax(document);
    read(file, document);
    const isLeftEmpty = entriesOf(root).some(({ value }) => isEmptyList(value));
    if (file.isEmpty && !isLeftEmpty) throw new Unreadable(lineAround(source, 0), describeNoCases());
  });
  return file.build();
}
