import { locateField } from '../skill/skill';
import { spanContains, textAt, type Location, type Span } from '../base/source';
import { bodyDefinition } from './body';
import { descriptionCard, keyCard, parameterTable, skillCard } from './cards';
import { nodeAtOffset } from './cursor/cursor';
import { isSameFile, partAt, type EditedFile } from './file';
import { paragraphs } from './markup';
import { referenceAt } from './references';
import { memberOf, shapeAt, type Definition } from './shapes/shape';

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

/** What the text in `span` refers to. */
type Found = Definition & { readonly span: Span };

export function hoverAt(file: EditedFile, offset: number): Hover | undefined {
  const reference = referenceAt(file, offset);
  if (reference) return { span: reference.span, markdown: skillCard(file.registry, reference.target) };
  const found = lookUp(file, offset);
  const summary = summaryAt(file, offset);
  const markdown = paragraphs(found?.card, summary?.markdown);
  const span = found?.card ? found.span : summary?.span;
  return span && markdown ? { span, markdown } : undefined;
}

export function definitionAt(file: EditedFile, offset: number): Location | undefined {
  const reference = referenceAt(file, offset);
  return reference ? locateField(reference.target, 'name') : lookUp(file, offset)?.location;
}

function lookUp(file: EditedFile, offset: number): Found | undefined {
  const part = partAt(file, offset);
  if (!part) return bodyDefinition(file, offset);
  const { root, source, format } = part.document;
  const hit = nodeAtOffset(root, offset);
  if (!hit) return undefined;
  const { path, node, entry } = hit;
  if (entry) {
    const member = memberOf(shapeAt(part.shape(root), root, path.slice(0, -1)), entry.key);
    const targets = file.skill && file.registry.targetsOf(file.skill);
    return (
      member && { span: entry.keySpan, card: keyCard(member, format, targets), location: member.declaredAt }
    );
  }
  const quote = Number(node.kind === 'scalar' && (node.style === 'single' || node.style === 'double'));
  const span = { start: node.span.start + quote, end: node.span.end - quote };
  const shape = shapeAt(part.shape(root), root, path);
  const definition = shape?.definition?.(textAt(source, span), offset - span.start);
  return definition && { ...definition, span };
}

/** The description's statistics or a contract's parameter table, when the offset is on its key or value. */
function summaryAt({ registry, source, skill }: EditedFile, offset: number): Hover | undefined {
  if (!skill) return undefined;
  const holds = (place: Location): boolean =>
    spanContains(place.span, offset) && isSameFile(registry, place.source.path, source.path);
  const field = skill.fields.get('description');
  const span = field && { start: field.keySpan.start, end: field.value.span.end };
  if (span && skill.description && holds({ source: field.source, span }))
    return { span, markdown: descriptionCard(registry, skill) };
  for (const contract of skill.contracts) {
    const { declaredAt, pointer, document, node } = contract;
    const value = document && node && { source: document.source, span: node.span };
    const place = [declaredAt, pointer, value].find((one) => one && holds(one));
    if (place && contract.schema) return { span: place.span, markdown: parameterTable(contract.schema) };
  }
  return undefined;
}
