import * as l10n from '@vscode/l10n';
import type { Key } from '../../formats/keys';
import {
  entriesOf,
  entryOf,
  itemsOf,
  nodeAt,
  stringOf,
  type DataDocument,
  type DataNode,
} from '../../formats/node';
import type { TestFileBuilder } from './file';
import { queryKey, subjectKey, type TestFormat } from './format';
import { checkKey, checkSpelling, hasKeyLike, listAt, requiredText } from './values';

const PROMPT_LISTS = { should_trigger_prompts: true, should_not_trigger_prompts: false };
const MEDIUM_CONFIDENCE_WEIGHT = 0.5;

const PROMPT_KEYS: readonly Key[] = [
  queryKey('prompt'),
  {
    name: 'reason',
    meaning: () => l10n.t('Why the request should or should not reach the skill.'),
    types: ['text'],
  },
  {
    name: 'confidence',
    meaning: () => l10n.t('How sure the label is. A "medium" case weighs half.'),
    types: ['text'],
    values: ['high', 'medium'],
    default: 'high',
  },
];

const KEYS: readonly Key[] = [
  subjectKey('skill'),
  {
    name: 'should_trigger_prompts',
    meaning: () => l10n.t('Requests that should reach the skill.'),
    types: ['list'],
    keys: PROMPT_KEYS,
  },
  {
    name: 'should_not_trigger_prompts',
    meaning: () => l10n.t('Requests that should not reach the skill.'),
    types: ['list'],
    keys: PROMPT_KEYS,
  },
];

/** Waza's `trigger_tests.yaml`. */
export const triggerTests: TestFormat = {
  names: /^trigger_tests\.ya?ml$/,
  content: {
    words: ['trigger', 'prompt'],
    fits: (root) => hasKeyLike(root, ...Object.keys(PROMPT_LISTS)),
    signature: /^["']?should_(not_)?trigger_prompts\b/m,
    outline: 'should_trigger_prompts: [{prompt}]',
  },
  spec: { types: ['map'], keys: KEYS },
  read: readTriggerTests,
};

function readTriggerTests(file: TestFileBuilder, { root }: DataDocument): void {
  file.mention(nodeAt(root, 'skill'), 'subject');
  const lists = Object.keys(PROMPT_LISTS);
  for (const entry of entriesOf(root)) {
    const holdsPrompts =
      /should|trigger|prompt/i.test(entry.key) ||
      itemsOf(entry.value).some((item) => entryOf(item, 'prompt'));
    if (root && holdsPrompts && entry.value.kind === 'list') file.attempt(() => checkKey(root, entry, lists));
  }
  for (const [key, shouldTrigger] of Object.entries(PROMPT_LISTS))
    file.attempt(() => {
      for (const item of listAt(root, key)) file.attempt(() => readPrompt(file, item, shouldTrigger));
    });
}

function readPrompt(file: TestFileBuilder, item: DataNode, shouldTrigger: boolean): void {
  checkSpelling(item, ['prompt', 'confidence']);
  const weight = stringOf(nodeAt(item, 'confidence')) === 'medium' ? MEDIUM_CONFIDENCE_WEIGHT : undefined;
  const query = stringOf(item)?.trim() || requiredText(file.source, item, 'prompt');
  file.addTrigger(item.span, query, shouldTrigger, weight);
}
