// A heading's anchor is made from its words, so links to it change with a name in it.
import { unescape } from 'node:querystring';
import { joinPath, parentOf } from '../base/paths';
import { spanContains, type Location, type SourceFile } from '../base/source';
import { isMarkdown, markdownOf } from '../skill/contents/kinds';
import { blocksOf } from '../skill/markdown';

/** `[text](path#anchor)`, `[label]: path#anchor` and `href="path#anchor"`. */
const LINK = /(?:\]\(|\]: +|href=")([^\s#()"]{0,300})#([^\s()"]{1,999})/g;

/** For each mention that stands in a heading, the same mention in every link to that heading. */
export function inLinksToHeadings<Mention extends Location>(
  mentions: readonly Mention[],
  sources: readonly SourceFile[],
  boundary: string,
): Mention[] {
  const headings = mentions.flatMap((mention) => {
    const parts = anchorAround(mention);
    return parts ? { mention, parts } : [];
  });
  if (headings.length === 0) return [];
  return sources
    .filter(({ path }) => isMarkdown(path))
    .flatMap((source) =>
      [...source.text.matchAll(LINK)].flatMap(({ 0: link, 1: path = '', 2: anchor = '', index }) => {
        const base = path.startsWith('/') ? boundary : parentOf(source.path);
        const file = path ? joinPath(base, unescape(path)) : source.path;
        const spell = anchor.includes('%') ? encodeURI : String;
        return headings.flatMap(({ mention, parts }) => {
          if (mention.source.path !== file) return [];
          const [before = '', name = '', after = ''] = parts.map((part) => spell(part));
          if (anchor !== before + name + after) return [];
          const end = index + link.length - after.length;
          return { ...mention, source, span: { start: end - name.length, end } };
        });
      }),
    );
}

/** The anchor of the heading that holds the place: before it, of it, and after it. */
function anchorAround({ source, span }: Location): string[] | undefined {
  const { path, text } = source;
  const blocks = isMarkdown(path) ? blocksOf(markdownOf(source)) : [];
  const heading = blocks.find((block) => block.kind === 'heading' && spanContains(block.span, span.start));
  if (!heading) return undefined;
  return [
    text.slice(heading.span.start, span.start).replace(/^ *#+\s*/, ''),
    text.slice(span.start, span.end),
    text
      .slice(span.end, heading.span.end)
      .replace(/ #+\s*$/, '')
      .trimEnd(),
  ].map(slugOf);
}

/** As GitHub and VS Code make it. */
function slugOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/\]\([^()]*\)|[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
}
