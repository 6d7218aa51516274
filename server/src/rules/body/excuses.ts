import type { SkillMarkdown } from '../../skill/skill';
import { isPending, USE, type FileReference } from './references';
import { isInCommand, lineNear } from './surroundings';

const CLONE = /^[ \t$]*git clone .*\r?(?:\n|&&)\s*cd /m;
const CD_ABOVE = /\ncd (?!.*skill)[^`]*$/i;
/** As in a list of what the skill holds. */
const DESCRIBED = /^`(?: [-–—] |: )/;
const SAVED_TO =
  /\b(?:save|write|written|store|export)[sd]?\b[^.|[]{0,60}(?<!refer|according) (?:to|as|into) \[[^\]]*\]\($/i;
/** A path this near the start of its line, or a verb of use, is what the text is about. */
const NEAR = 40;

/** The missing files that the rest of the text explains: those planned, saved by the skill, or another project's. */
export function excusedAmong(missing: readonly FileReference[], markdown: SkillMarkdown): FileReference[] {
  if (missing.length === 0) return [];
  const { text } = markdown.source;
  const before = ({ span }: FileReference): string =>
    text.slice(lineNear(text, span.start).start, span.start);
  const folderOf = ({ path }: FileReference): string => path.replace(/^\.\/|[^/]*$/g, '');
  const planned = new Set(missing.filter(({ span }) => isPending(markdown, span)).map(({ path }) => path));
  const outputs = new Set(missing.filter((one) => SAVED_TO.test(before(one))).map(folderOf));
  const clonedAt = CLONE.exec(text)?.index ?? Infinity;
  const mayBeForeign = (reference: FileReference): boolean => {
    // Any project has `scripts/` or `assets/`, but few have `references/`.
    if (reference.kind !== 'bundled' || /^reference/i.test(reference.path)) return false;
    const { span } = reference;
    if (span.start > clonedAt) return !DESCRIBED.test(text.slice(span.end, span.end + 5));
    if (isInCommand(markdown, span))
      return CD_ABOVE.test(text.slice(Math.max(0, span.start - 200), span.start));
    const lead = before(reference);
    return lead.length > NEAR && !USE.test(lead.slice(-NEAR));
  };
  return missing.filter((one) => planned.has(one.path) || outputs.has(folderOf(one)) || mayBeForeign(one));
}
