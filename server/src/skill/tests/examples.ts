import * as l10n from '@vscode/l10n';
import { closestTo } from '../../formats/closest';
import { entriesOf, itemsOf, type DataDocument } from '../../formats/node';
import type { Skill } from '../skill';
import type { SourceFile } from '../../base/source';
import { TestFileBuilder, Unreadable, unreadableFile, type TestFile } from './file';
import { checkKey, checkSpelling, checkSyntax, hasKeyLike, requiredText } from './values';

const EXAMPLES = 'examples';

/** The `examples` in frontmatter and manifest as cases, with a broken case where a file cannot be read. */
export function readExamples(skill: Skill): TestFile[] {
  const { markdown, manifest } = skill;
  return [
    markdown && examplesIn(skill, markdown.source, markdown.frontmatter),
    manifest && examplesIn(skill, manifest.source, manifest),
  ].filter((file): file is TestFile => !!file?.cases.length);
}

function examplesIn(skill: Skill, source: SourceFile, document: DataDocument | undefined): TestFile {
  if (source.fault) return unreadableFile(skill, source);
  const file = new TestFileBuilder(skill, source);
  for (const example of skill.examples)
    if (example.source === source) file.addTrigger(example.span, example.query, example.use);
  file.attempt(() => {
    if (source.text.trim() === '')
      throw new Unreadable(
        { start: 0, end: 0 },
        l10n.t('This file is empty, so the skill cannot be tested. Restore it.'),
      );
    if (document) checkExamples(file, document);
  });
  return file.build();
}

function checkExamples(file: TestFileBuilder, document: DataDocument): void {
  const { source, root } = document;
  // Frontmatter is read key by key, so a fault under another key hides no example.
  const faults = document.faults.filter(({ block }) =>
    block ? source.text.startsWith(EXAMPLES, block.start) : document.format === 'json',
  );
  checkSyntax({ ...document, faults });
  for (const entry of entriesOf(root)) {
    const items = itemsOf(entry.value);
    // Many skills have `examples` of another shape, which are no tests.
    if (
      !root ||
      items.length === 0 ||
      !closestTo(entry.key, [EXAMPLES]) ||
      !items.some((item) => hasKeyLike(item, 'query'))
    )
      continue;
    checkKey(root, entry, [EXAMPLES]);
    for (const item of items)
      file.attempt(() => {
        checkSpelling(item, ['query', 'use']);
        requiredText(source, item, 'query');
      });
  }
}
