import * as l10n from '@vscode/l10n';
import { closestTo } from '../../formats/closest';
import type { Key } from '../../formats/keys';
import { entriesOf, entryOf, itemsOf, nodeAt, type DataDocument, type DataNode } from '../../formats/node';
import { CHECK_KEYS, expectationsIn } from './checks';
import type { TestFileBuilder } from './file';
import { queryKey, subjectKey, type TestFormat } from './format';
import { fieldsOf } from './inferred/rows';
import { ungradedIn } from './inferred/ungraded';
import { readTrigger } from './trigger-set';
import { checkSpelling, hasKeyLike, listAt, optionalText, pathsIn, requiredText, sentenceIn } from './values';

// skill-creator's schema says `expectations`, the standard's guide `assertions`.
const LIST_KEYS = ['expectations', 'assertions'];

const EVAL_KEYS: readonly Key[] = [
  { name: 'id', meaning: () => l10n.t('The number of the case.'), types: ['number'], example: 1 },
  queryKey('prompt'),
  {
    name: 'expected_output',
    meaning: () => l10n.t('What a good answer looks like, in prose.'),
    types: ['text'],
    example: 'A short forecast for Oslo',
  },
  {
    name: 'files',
    meaning: () => l10n.t('Files that the model may read for this case, relative to the skill.'),
    types: ['list'],
    item: { types: ['text'], refersTo: 'file' },
    example: ['evals/files/trip.txt'],
  },
  ...LIST_KEYS.map((name): Key => ({
    name,
    meaning: () => l10n.t('Statements about the answer. A judge model grades each one.'),
    types: ['list'],
    keys: CHECK_KEYS,
    example: ['Gives the chance of rain in percent'],
  })),
];

const EVALS_KEY: Key = {
  name: 'evals',
  meaning: () => l10n.t('Requests that a model answers with the skill loaded.'),
  types: ['list'],
  keys: EVAL_KEYS,
  isRequired: true,
};

/** The `evals.json` of skill-creator and of the Agent Skills guide. */
export const evals: TestFormat = {
  names: /^evals\.json$/,
  content: {
    words: ['prompt', 'trigger', 'skill_name'],
    fits: isEvals,
    signature:
      /^\s*\{\W*(skill_name|evals)\b|^(?=[^]*\bprompt["'”]?\s*:)[^]*\b(expected_output|expectations|assertions)\b/,
    outline: '{"evals": [{"prompt", "expectations"}]}',
  },
  isOftenVaried: true,
  spec: { types: ['map'], keys: [subjectKey('skill_name'), EVALS_KEY] },
  read: readEvals,
};

function isEvals(root: DataNode | undefined): boolean {
  const isEval = (item: DataNode): boolean =>
    hasKeyLike(item, 'expected_output', 'should_trigger', ...LIST_KEYS);
  if (root?.kind === 'list') return root.items.some((item) => hasKeyLike(item, 'prompt') && isEval(item));
  const items = entriesOf(root).flatMap(({ key, value }) =>
    closestTo(key, ['evals']) ? itemsOf(value) : [],
  );
  return (
    (entryOf(root, 'evals') !== undefined && entryOf(root, 'skill_name') !== undefined) ||
    items.some((item) => hasKeyLike(item, 'prompt', 'should_trigger'))
  );
}

function readEvals(file: TestFileBuilder, { root }: DataDocument): void {
  file.mention(nodeAt(root, 'skill_name'), 'subject');
  if (root) checkSpelling(root, ['evals']);
  const items = root?.kind === 'list' ? root.items : listAt(root, 'evals');
  for (const item of items) file.attempt(() => readEval(file, item));
}

function readEval(file: TestFileBuilder, item: DataNode): void {
  const { source } = file;
  checkSpelling(item, ['prompt', 'expected_output', 'files', 'should_trigger', ...LIST_KEYS]);
  const written = LIST_KEYS.flatMap((key) => listAt(item, key));
  const expectedOutput = nodeAt(item, 'expected_output');
  if (entryOf(item, 'should_trigger')) {
    readTrigger(file, item);
    if (written.length === 0) return;
  }
  const promptKey = entryOf(item, 'prompt') || !entryOf(item, 'query') ? 'prompt' : 'query';
  const prompt = requiredText(source, item, promptKey);
  const fields = fieldsOf(item);
  const unread = fields.filter(
    ({ key, role, value }) =>
      role === 'constraints' || (role === 'checks' && value.kind === 'list' && !LIST_KEYS.includes(key)),
  );
  file.add(item.span, {
    kind: 'eval',
    name: optionalText(source, item, 'name') ?? prompt,
    prompt,
    expectedOutput: expectedOutput && (sentenceIn(source, expectedOutput) || undefined),
    ...expectationsIn(source, written),
    files: pathsIn(source, listAt(item, 'files')),
    ...ungradedIn(fields, unread),
  });
}
