import { oneLine } from '../base/one-line';
import type { Registry } from '../project/registry';
import { entriesOf, nodeAt, writtenText, type DataNode } from '../formats/node';
import { blocksOf } from '../skill/markdown';
import type { Skill, SkillMarkdown } from '../skill/skill';
import { shorten } from '../base/shorten';
import type { SourceFile, Span } from '../base/source';
import type { EditedFile } from './file';
import { bestMatches } from './search';

const MAX_DETAIL_LENGTH = 80;
const MAX_FOUND_SKILLS = 500;
/** Keys that say best what an item of a list is: a step, a parameter or a test case. */
const TITLE_KEYS = ['name', 'query', 'prompt', 'id', 'skill'];

export interface OutlineItem {
  readonly name: string;
  readonly detail?: string;
  readonly kind: 'key' | 'item' | 'heading';
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}

export function outlineOf({ source, markdown, parts }: EditedFile): OutlineItem[] {
  return markdown
    ? [...dataOutline(source, markdown.frontmatter?.root), ...headingOutline(markdown)]
    : parts.flatMap(({ document }) => dataOutline(source, document.root));
}

export function findSkills(registry: Registry, query: string): Skill[] {
  const letters = query.replace(/\s/g, '');
  return bestMatches(registry.skills, MAX_FOUND_SKILLS, ({ name, title = '' }) => [
    `${name} ${title}`,
    letters,
  ]);
}

function dataOutline(source: SourceFile, node: DataNode | undefined): OutlineItem[] {
  const brief = (value: DataNode | undefined): string | undefined =>
    oneLine(shorten(writtenText(source, value) ?? '', MAX_DETAIL_LENGTH)) || undefined;
  // The children of an alias lie outside its span, so they are left out.
  const inside = (value: DataNode): OutlineItem[] =>
    dataOutline(source, value).filter(
      ({ span }) => span.start >= value.span.start && span.end <= value.span.end,
    );

  if (node?.kind === 'list') {
    return node.items.flatMap((item): OutlineItem[] => {
      const [name, detail] = TITLE_KEYS.flatMap((key) => brief(nodeAt(item, key)) || []);
      return name ? [{ name, detail, kind: 'item', span: item.span, nameSpan: item.span, children: [] }] : [];
    });
  }
  return entriesOf(node)
    .filter(({ key }) => key.trim())
    .map(({ key, keySpan, value }) => ({
      name: key,
      detail: brief(value),
      kind: 'key',
      span: { start: keySpan.start, end: Math.max(keySpan.end, value.span.end) },
      nameSpan: keySpan,
      children: inside(value),
    }));
}

function headingOutline(markdown: SkillMarkdown): OutlineItem[] {
  const top: OutlineItem[] = [];
  const open: { level: number; span: { end: number }; children: OutlineItem[] }[] = [];
  for (const block of blocksOf(markdown)) {
    if (block.kind !== 'heading' || !block.title) continue;
    for (let last; (last = open.at(-1)) && last.level >= block.level; open.pop())
      last.span.end = block.span.start - 1;
    const span = { start: block.span.start, end: markdown.source.text.length };
    const children: OutlineItem[] = [];
    const siblings = open.at(-1)?.children ?? top;
    siblings.push({ name: block.title, kind: 'heading', span, nameSpan: block.span, children });
    open.push({ level: block.level, span, children });
  }
  return top;
}
