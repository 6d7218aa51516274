import { textAt, type SourceFile } from '../base/source';
import { exactValueOf } from '../formats/exact';
import {
  entryOf,
  isJsonObject,
  isNull,
  valueOf,
  itemsOf,
  stringOf,
  nodeAt,
  type DataDocument,
  type DataNode,
  type Json,
  type JsonObject,
  type Entry,
} from '../formats/node';
import { parseData } from '../formats/parse';
import { blocksOf, type CodeBlock, type Heading } from './markdown';
import { mentionOf } from './mention';
import type { Contract, SkillMarkdown } from './skill';

export const CONTRACT_KEYS = {
  parameters: 'parameters',
  params: 'parameters',
  output_schema: 'output',
} as const;

const POINTER = /^[^\n]*\.(json|ya?ml)$/i;
const PARAMETERS_HEADING = /parameters|参数/i;
const OUTPUT_HEADING = /output|response|return|输出|返回|响应/i;
// An example call or result under the same heading is no schema.
const SCHEMA_START = /^\s*\{[^]*?"(\$schema"\s*:|properties"\s*:\s*\{)/;

export function contractsIn(
  document: DataDocument | undefined,
  place: 'frontmatter' | 'manifest',
  readPointed: (path: string) => SourceFile | undefined,
): Contract[] {
  return Object.entries(CONTRACT_KEYS).flatMap(([key, role]): Contract[] => {
    const entry = entryOf(document?.root, key);
    if (!document || !entry || isNull(entry.value)) return [];
    const declaredAt = { source: document.source, span: entry.keySpan };
    const pointer = mentionOf(document.source, entry.value);
    if (!pointer || !POINTER.test(pointer.text))
      return [{ role, place, declaredAt, document, node: entry.value, schema: schemaOf(entry.value) }];
    const file = readPointed(pointer.text);
    return [{ role, place: 'file', declaredAt, pointer, ...wholeDocument(file && parseData(file)) }];
  });
}

export function contractsInBody(markdown: SkillMarkdown | undefined): Contract[] {
  if (!markdown || !/"(properties|\$schema)"/.test(markdown.source.text)) return [];
  const { source } = markdown;
  let headings: Heading[] = [];
  for (const block of blocksOf(markdown)) {
    if (block.kind === 'heading') {
      headings = [...headings.filter((outer) => outer.level < block.level), block];
      continue;
    }
    const heading = headings.findLast(
      ({ title }) => PARAMETERS_HEADING.test(title) || OUTPUT_HEADING.test(title),
    );
    const document = heading && isAboutInput(heading) && schemaBlock(source, block);
    if (!heading || !document) continue;
    const declaredAt = { source, span: heading.span };
    return [{ role: 'parameters', place: 'body', declaredAt, ...wholeDocument(document) }];
  }
  return [];
}

function isAboutInput({ title }: Heading): boolean {
  return PARAMETERS_HEADING.test(title) && (!OUTPUT_HEADING.test(title) || /input|输入/i.test(title));
}

function schemaBlock(source: SourceFile, block: CodeBlock): DataDocument | undefined {
  if (!/^(json.*)?$/.test(block.language) || !SCHEMA_START.test(textAt(source, block.content)))
    return undefined;
  const document = parseData(source, 'json', block.content);
  const has = (key: string): boolean => entryOf(document.root, key) !== undefined;
  return has('$schema') || (has('properties') && (has('type') || has('required') || has('oneOf')))
    ? document
    : undefined;
}

function wholeDocument(document: DataDocument | undefined): Pick<Contract, 'document' | 'node' | 'schema'> {
  const node = document?.root;
  return { document, node, schema: node && document.faults.length === 0 ? schemaOf(node) : undefined };
}

/** The contract's `schema` with no number rounded. */
export function exactSchemaOf(contract: Contract | undefined): JsonObject | undefined {
  return contract?.schema && contract.node && schemaOf(contract.node, exactValueOf);
}

function schemaOf(node: DataNode, read = valueOf): JsonObject | undefined {
  const value = read(node);
  return Array.isArray(value) ? schemaFromList(value) : isJsonObject(value) ? value : undefined;
}

function schemaFromList(parameters: Json[]): JsonObject {
  const properties: [string, Json][] = [];
  const required: string[] = [];
  for (const { name, required: isRequired, ...property } of parameters.filter(isJsonObject)) {
    if (typeof name !== 'string') continue;
    // A list here belongs to an object-typed parameter's own schema.
    properties.push([name, Array.isArray(isRequired) ? { ...property, required: isRequired } : property]);
    if (isRequired === true && !required.includes(name)) required.push(name);
  }
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}

/** Where a property's name and schema are written, in either form of a contract. */
export function propertyIn(node: DataNode | undefined, name: string): Omit<Entry, 'key'> | undefined {
  const item = itemsOf(node).find((one) => stringOf(nodeAt(one, 'name')) === name);
  const keySpan = nodeAt(item, 'name')?.span;
  return item && keySpan ? { keySpan, value: item } : entryOf(nodeAt(node, 'properties'), name);
}
