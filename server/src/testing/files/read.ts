import type { DataDocument, DataNode } from '../../skill/data/node';
import { parseData } from '../../skill/data/parse';
import type { Skill } from '../../skill/skill';
import { nameOf } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source';
import { isEvals, readEvals } from './evals';
import { TestFileBuilder, type TestFile, type TestFormat } from './file';
import { readSkilltest } from './skilltest';
import { isTriggerSet, isTriggerTests, readTriggerSet, readTriggerTests } from './triggers';
import { checkSyntax } from './values';

interface DataFormat {
  readonly format: TestFormat;
  /** Names that mark a file as this format's even when it cannot be read. */
  readonly names: RegExp;
  /** Text that any file of this format holds; one without it is not even parsed. */
  readonly hint: RegExp;
  readonly fits: (root: DataNode | undefined) => boolean;
  readonly read: (file: TestFileBuilder, document: DataDocument) => void;
}

const SKILLTEST_NAME = /^skilltest\.ya?ml$/;

const dataFormats: readonly DataFormat[] = [
  {
    format: 'trigger-tests',
    names: /^trigger_tests\.ya?ml$/,
    hint: /^["']?should_(not_)?trigger_prompts["']?\s*:/m,
    fits: isTriggerTests,
    read: readTriggerTests,
  },
  {
    format: 'evals',
    names: /^evals\.json$/,
    hint: /"(evals"\s*:\s*\[|expected_output"\s*:|expectations"\s*:|assertions"\s*:)/,
    fits: isEvals,
    read: readEvals,
  },
  {
    format: 'trigger-set',
    names: /^(eval_set|(eval|train|validation)_queries|trigger[-_](evals?|tests?|queries|set))\.json$/,
    hint: /\bshould_trigger["']?\s*:/,
    fits: isTriggerSet,
    read: readTriggerSet,
  },
];

/** The format that a file's name alone promises. */
export function formatNamed(name: string): TestFormat | undefined {
  return SKILLTEST_NAME.test(name) ? 'skilltest' : dataFormats.find(({ names }) => names.test(name))?.format;
}

/** Reads a JSON or YAML file by its shape. Undefined for a file of another shape, which is not ours. */
export function readDataFile(skill: Skill, source: SourceFile): TestFile | undefined {
  const name = nameOf(source.path);
  if (SKILLTEST_NAME.test(name))
    return build(skill, parseData(source), { format: 'skilltest', read: readSkilltest });
  const likely = dataFormats.filter(({ names, hint }) => names.test(name) || hint.test(source.text));
  if (likely.length === 0) return undefined;
  const document = parseData(source);
  const isBroken = document.faults.length > 0 && (source.fault !== undefined || source.text.trim() !== '');
  const format =
    likely.find(({ fits }) => fits(document.root)) ??
    likely.find(({ names }) => isBroken && names.test(name));
  return format && build(skill, document, format);
}

function build(
  skill: Skill,
  document: DataDocument,
  { format, read }: Pick<DataFormat, 'format' | 'read'>,
): TestFile {
  const file = new TestFileBuilder(skill, document.source, format);
  file.attempt(() => {
    checkSyntax(document);
    read(file, document);
  });
  return file.build();
}
