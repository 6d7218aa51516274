import * as l10n from '@vscode/l10n';
import { entriesOf, entryOf, itemsOf, nodeAt, stringOf, writtenText } from '../../formats/node';
import type { DataDocument, DataNode } from '../../formats/node';
import type { Span } from '../../base/source';
import { Unreadable, type TestFileBuilder } from './file';
import { checkKey, checkSpelling, firstLineOf, hasKeyLike, listAt, requiredText } from './values';

// The formats that only say whether a request should reach this skill.

const PROMPT_LISTS = { should_trigger_prompts: true, should_not_trigger_prompts: false };
const MEDIUM_CONFIDENCE_WEIGHT = 0.5;

export function isTriggerSet(root: DataNode | undefined): boolean {
  return itemsOf(root).some((item) => hasKeyLike(item, 'should_trigger'));
}

/** `[{query, should_trigger}]` */
export function readTriggerSet(file: TestFileBuilder, { root }: DataDocument): void {
  for (const item of itemsOf(root)) file.attempt(() => readTrigger(file, item));
}

export function readTrigger(file: TestFileBuilder, item: DataNode): void {
  checkSpelling(item, ['query', 'should_trigger']);
  const key = !entryOf(item, 'query') && entryOf(item, 'prompt') ? 'prompt' : 'query';
  const query = requiredText(file.source, item, key);
  const flag = nodeAt(item, 'should_trigger');
  const written = writtenText(file.source, flag)?.toLowerCase();
  if (written !== 'true' && written !== 'false') {
    throw new Unreadable(
      flag?.span ?? firstLineOf(file.source, item),
      l10n.t('"should_trigger" is neither true nor false, so this case cannot run. Set it to one of them.'),
    );
  }
  addTrigger(file, item.span, query, written === 'true');
}

export function isTriggerTests(root: DataNode | undefined): boolean {
  return hasKeyLike(root, ...Object.keys(PROMPT_LISTS));
}

/** Waza's `trigger_tests.yaml`. */
export function readTriggerTests(file: TestFileBuilder, { root }: DataDocument): void {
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
  addTrigger(file, item.span, query, shouldTrigger, weight);
}

export function addTrigger(
  file: TestFileBuilder,
  span: Span,
  query: string,
  shouldTrigger: boolean,
  weight?: number,
): void {
  const expect = shouldTrigger
    ? ({ kind: 'skill', name: file.skill.name } as const)
    : ({ kind: 'other' } as const);
  file.add(span, { kind: 'routing', name: query, query, expect, weight });
}
