import * as l10n from '@vscode/l10n';
import { namesOf, type Key } from '../../formats/keys';
import { entryOf, itemsOf, nodeAt, writtenText, type DataNode } from '../../formats/node';
import { Unreadable, type TestFileBuilder } from './file';
import { queryKey, type TestFormat } from './format';
import { checkSpelling, hasKeyLike, requiredText } from './values';
import { firstLineIn } from '../../base/source';

const KEYS: readonly Key[] = [
  queryKey('query'),
  {
    name: 'should_trigger',
    meaning: () => l10n.t('Whether this request should reach the skill.'),
    types: ['boolean'],
    isRequired: true,
    example: true,
  },
];

/** skill-creator's list of requests that should or should not reach the skill. */
export const triggerSet: TestFormat = {
  names: /^(eval_set|(eval|train|validation)_queries|trigger[-_](evals?|tests?|queries|set))\.json$/,
  content: {
    words: ['trigger', 'query'],
    fits: (root) => itemsOf(root).some((item) => hasKeyLike(item, 'should_trigger')),
    signature: /\bshould_trigger\b|^\s*\[\s*\{\W*query\b/,
    outline: '[{"query", "should_trigger"}]',
  },
  isOftenVaried: true,
  spec: { types: ['list'], keys: KEYS },
  read(file, { root }) {
    for (const item of itemsOf(root)) file.attempt(() => readTrigger(file, item));
  },
};

export function readTrigger(file: TestFileBuilder, item: DataNode): void {
  checkSpelling(item, namesOf(KEYS));
  const key = !entryOf(item, 'query') && entryOf(item, 'prompt') ? 'prompt' : 'query';
  const query = requiredText(file.source, item, key);
  const flag = nodeAt(item, 'should_trigger');
  const written = writtenText(file.source, flag)?.toLowerCase();
  if (written !== 'true' && written !== 'false') {
    throw new Unreadable(
      flag?.span ?? firstLineIn(file.source, item.span),
      l10n.t('"should_trigger" is neither true nor false, so this case cannot run. Set it to one of them.'),
    );
  }
  file.addTrigger(item.span, query, written === 'true');
}
