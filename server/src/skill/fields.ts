import { asList, entriesOf, entryOf, itemsOf, nodeAt, writtenText, type DataDocument } from '../formats/node';
import { mentionOf } from './mention';
import type { RoutingExample, Field, Mention } from './skill';

export function mergeFields(
  frontmatter: DataDocument | undefined,
  manifest: DataDocument | undefined,
): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const document of [frontmatter, manifest]) {
    if (!document) continue;
    for (const { key, keySpan, value } of entriesOf(document.root))
      fields.set(key, { key, keySpan, value, source: document.source });
  }
  const id = entryOf(manifest?.root, 'id');
  if (manifest && id) fields.set('name', { ...id, source: manifest.source });
  return fields;
}

export function mentionIn(field: Field | undefined, ...path: string[]): Mention | undefined {
  return field && mentionOf(field.source, nodeAt(field.value, ...path));
}

/** A single value counts as a list of one. */
export function mentionsIn(field: Field | undefined): Mention[] {
  if (!field) return [];
  return asList(field.value).flatMap((node) => {
    // `- skill: fetch-url`, with a space, is a map to YAML but means `skill:fetch-url`.
    const [only, ...others] = field.value.kind === 'list' ? entriesOf(node) : [];
    const value = only && others.length === 0 ? writtenText(field.source, only.value) : undefined;
    if (only && value) return [{ source: field.source, span: node.span, text: `${only.key}:${value}` }];
    return mentionOf(field.source, node) ?? [];
  });
}

export function examplesIn(field: Field | undefined): RoutingExample[] {
  if (!field) return [];
  const { source } = field;
  return itemsOf(field.value).flatMap((item) => {
    const query = mentionOf(source, nodeAt(item, 'query'));
    if (!query) return [];
    const use = !isFalse(writtenText(source, nodeAt(item, 'use')));
    return [{ source, span: query.span, query: query.text, use }];
  });
}

export function isFalse(text: string | undefined): boolean {
  return text !== undefined && /^(false|no|off)$/i.test(text);
}
