import * as l10n from '@vscode/l10n';
import { namesOf } from '../../formats/keys';
import { entriesOf, type DataDocument, type DataNode } from '../../formats/node';
import { parseData } from '../../formats/parse';
import type { Skill } from '../skill';
import { nameOf, parentOf } from '../../base/paths';
import { legibleText, lineAround, sourceFrom, type SourceFile } from '../../base/source';
import type { TestCase } from './case';
import { evals } from './evals';
import { describeNoCases, TestFileBuilder, Unreadable, unreadableFile, type TestFile } from './file';
import type { TestFormat } from './format';
import { assign, casesFrom } from './inferred/cases';
import { mayBeSuite, suiteOf, type SuiteContext } from './inferred/suite';
import { skilltest } from './skilltest';
import { triggerSet } from './trigger-set';
import { triggerTests } from './trigger-tests';
import { checkSyntax, hasKeyLike, topLevelItemsOf } from './values';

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

/** Reads a data file in the format that it fits, or else by what its keys mean. Undefined for a file that is plainly no test file. */
export function readDataFile(
  skill: Skill,
  source: SourceFile,
  context: SuiteContext,
  parsed?: DataDocument,
): TestFile | undefined {
  const named = formatNamed(nameOf(source.path));
  if (named && !named.content) return readByName(skill, parsed ?? parseData(source), named, context);
  const text = legibleText(source);
  const isSuspect = named !== undefined || context.mapping !== undefined || mayHoldTests(skill, source);
  const mayBeInferred = named !== undefined || mayBeSuite(source, context);
  if (!isSuspect && !mayBeInferred && !TEST_WORD.test(text)) return undefined;

  const document = parsed ?? parseData(source);
  // A file in another encoding is refused, but its content still tells its format.
  const { root, faults } = source.fault ? parseData(sourceFrom(source.path, text)) : document;
  const isMalformed = faults.length > 0;
  const isRecords = document.format === 'jsonl' || document.format === 'csv';
  const isMapped = context.mapping !== undefined;
  const format =
    FORMATS.find(({ content }) => content?.fits(root)) ??
    (isMalformed ? FORMATS.find(({ content }) => content?.signature.test(text)) : undefined);
  const exact = format && build(skill, document, format);
  if (exact && !format.isOftenVaried && !isMapped) return exact;
  const suite = mayBeInferred ? suiteOf({ ...document, root }, context) : undefined;
  const inferred =
    suite && !isMalformed && !source.fault ? casesFrom(skill, suite, assign(suite, skill.name)) : undefined;
  if (inferred && (isMapped || !exact)) return inferred;
  // A log of runs may repeat the keys of the cases that it ran.
  if (exact && !suite && !isMalformed && isRecords) return undefined;
  if (exact) return inferred ? merged(exact, inferred) : exact;

  // Empty, or cut off before its first key is complete.
  const isStub = isMalformed ? document.format !== 'csv' && !/["']\s*:|:\s/.test(text) : !root;
  const isDamagedSuite = (isMalformed || source.fault) && (named ?? suite ?? isMapped);
  if ((isSuspect && isStub && (mayBeInferred || !isRecords)) || isDamagedSuite)
    return build(skill, document, { ...(named ?? triggerSet), read: () => undefined });
  if (!named?.content || isEmptyList(root) || holdsOtherRecords(root)) return undefined;
  const message = l10n.t(
    'This file is named like a test file but is not structured like one, so nothing in it runs. Write it as {0}.',
    named.content.outline,
  );
  return unreadableFile(skill, source, message);
}

/** Another tool may use the same name, for a file that has none of the format's keys. */
function readByName(
  skill: Skill,
  document: DataDocument,
  format: TestFormat,
  context: SuiteContext,
): TestFile {
  const isForeign =
    document.faults.length === 0 && !hasKeyLike(document.root, ...namesOf(format.spec.keys ?? []));
  const suite = isForeign ? suiteOf(document, context) : undefined;
  const inferred = suite && casesFrom(skill, suite, assign(suite, skill.name));
  return inferred?.cases.some(isRunnable) ? inferred : build(skill, document, format);
}

function isRunnable({ kind }: TestCase): boolean {
  return kind !== 'broken';
}

/** Every case that the format gives and that checks something stays, and its own messages are kept unless meaning explains more. */
function merged(exact: TestFile, inferred: TestFile): TestFile {
  const explainsLess = exact.problems.length > 0 && inferred.problems.length >= exact.problems.length;
  if (explainsLess || !inferred.cases.some(isRunnable)) return exact;
  const ids = new Set(inferred.cases.map(({ id }) => id));
  const routed = new Set(inferred.cases.flatMap((one) => (one.kind === 'routing' ? one.query : [])));
  // The format takes any prompt for an eval, even one that says only where it should go.
  const isOnlyRouting = (one: TestCase): boolean =>
    one.kind === 'eval' &&
    routed.has(one.prompt) &&
    one.expectations.length === 0 &&
    !one.checks &&
    !one.expectedOutput;
  const kept = exact.cases.filter((one) => isRunnable(one) && !ids.has(one.id) && !isOnlyRouting(one));
  const spans = new Set(inferred.mentions.map(({ span }) => span.start));
  return {
    ...inferred,
    spec: exact.spec,
    cases: [...inferred.cases, ...kept].sort((a, b) => a.line - b.line),
    mentions: [...exact.mentions.filter(({ span }) => !spans.has(span.start)), ...inferred.mentions],
  };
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
  const records = topLevelItemsOf(root).filter(({ kind }) => kind === 'map');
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
