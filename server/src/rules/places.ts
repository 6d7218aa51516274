import type { DataDocument } from '../formats/node';
import { isTestFile } from '../skill/contents/kinds';
import type { Skill } from '../skill/skill';
import { relativePath } from '../base/paths';
import { lineAround, textAt, type Location, type SourceFile, type Span } from '../base/source';

/** Where a finding about a whole file goes. */
export function firstLineOf(source: SourceFile): Location {
  return { source, span: lineAround(source, 0) };
}

/** A key's value, or the skill's first line when the key is absent. */
export function valuePlace(skill: Skill, key: string): Location {
  const field = skill.fields.get(key);
  if (!field) return firstLineOf(skill.source);
  const { span } = field.value;
  return { source: field.source, span: span.end > span.start ? span : field.keySpan };
}

/** The part of a place that spells `text`, or all of it when quoting or folding spells it differently. */
export function narrowTo({ source, span }: Location, text: string): Location {
  const at = textAt(source, span).indexOf(text);
  return { source, span: at < 0 ? span : { start: span.start + at, end: span.start + at + text.length } };
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function isAmongTests(skill: Skill, path: string): boolean {
  return isTestFile(relativePath(skill.folder, path));
}

/** The skill's frontmatter, manifest, workflow, and contracts that have a block or file of their own. */
export function documentsOf(skill: Skill): DataDocument[] {
  const contracts = skill.contracts.map((contract) => contract.document);
  const documents = [skill.markdown?.frontmatter, skill.manifest, skill.workflow?.document, ...contracts];
  return [...new Set(documents)].filter((document) => document !== undefined);
}

/** Whether a syntax fault covers the place, so that any other finding there would only follow from it. */
export function isGarbled({ faults }: DataDocument, { start }: Span): boolean {
  return faults.some(({ block }) => !block || (block.start <= start && start <= block.end));
}
