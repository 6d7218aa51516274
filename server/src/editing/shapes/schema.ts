import { PARAMETER_KEYS } from '../../hosts/keys/own-agent';
import {
  entriesOf,
  entryOf,
  isJsonObject,
  nodeAt,
  stringOf,
  valueOf,
  type DataNode,
  type Entry,
} from '../../formats/node';
import { resolveRef } from '../../formats/schema/references';
import { APPLICATORS, BY_NAME, DEFINITIONS, SAME_VALUE, subschemasOf } from '../../formats/schema/walk';
import type { SourceFile } from '../../base/source';
import { choicesIn } from './arguments';
import { KEYWORDS_BY_TYPE, SCHEMA_KEYWORDS } from './schema-keywords';
import { choiceOf, listOf, mapOf, type Member, type Shape } from './shape';

const LISTED_KEYS = [
  ...PARAMETER_KEYS,
  ...SCHEMA_KEYWORDS.filter(({ name }) => !PARAMETER_KEYS.some((key) => key.name === name)),
];

/** The contract that a schema is part of. */
interface SchemaFile {
  readonly source: SourceFile;
  readonly root: DataNode | undefined;
}

/** A JSON Schema, or a list of parameters. */
export function contractShape(source: SourceFile, root: DataNode | undefined): Shape {
  const whole = { source, root };
  const schema = schemaShape(whole, root);
  return {
    members: root?.kind === 'list' ? undefined : schema.members,
    child: (step, node) =>
      typeof step === 'number'
        ? schemaShape(whole, nodeAt(node, step), [], LISTED_KEYS)
        : schema.child?.(step, node),
  };
}

/** `inherited` are the properties of the schema that this one is a branch of. */
function schemaShape(
  whole: SchemaFile,
  node: DataNode | undefined,
  inherited: readonly Entry[] = [],
  keywords: readonly Member[] = SCHEMA_KEYWORDS,
): Shape {
  const properties = [...entriesOf(nodeAt(node, 'properties')), ...inherited];
  const within = (keyword: string): Shape => {
    const inner = (schema: DataNode | undefined): Shape =>
      schemaShape(whole, schema, SAME_VALUE.includes(keyword) ? properties : []);
    const several: Shape = { child: (step, holder) => inner(nodeAt(holder, step)) };
    // The author chooses the keys of such a map.
    if (BY_NAME.includes(keyword)) return { ...several, members: () => [] };
    const isList = keywords.find(({ name }) => name === keyword)?.types[0] === 'list';
    return isList ? several : inner(nodeAt(node, keyword));
  };

  const shape = mapOf(keywords, {
    ...Object.fromEntries([...APPLICATORS].map((keyword) => [keyword, () => within(keyword)])),
    additionalProperties: () => ({ ...within('additionalProperties'), ...choiceOf([false, true]) }),
    required: () => ({
      ...listOf(propertyName(whole, properties)),
      ...choiceOf(keywords === LISTED_KEYS ? [true, false] : []),
    }),
    default: () => {
      const schema = node && valueOf(node);
      return choiceOf(isJsonObject(schema) ? choicesIn(schema) : []);
    },
    $ref: () => reference(whole),
  });
  return { ...shape, members: () => keywords.filter((keyword) => suits(keyword, node)) };
}

function suits(keyword: Member, schema: DataNode | undefined): boolean {
  const type = stringOf(nodeAt(schema, 'type'))?.replace('integer', 'number');
  if (type === undefined || entryOf(schema, keyword.name)) return true;
  return Object.entries(KEYWORDS_BY_TYPE).every(([only, keys]) => only === type || !keys.includes(keyword));
}

function propertyName({ source }: SchemaFile, properties: readonly Entry[]): Shape {
  return {
    ...choiceOf([...new Set(properties.map(({ key }) => key))]),
    definition(text) {
      const span = properties.find(({ key }) => key === text)?.keySpan;
      return span && { location: { source, span } };
    },
  };
}

function reference({ source, root }: SchemaFile): Shape {
  return {
    ...choiceOf(
      DEFINITIONS.flatMap((keyword) =>
        entriesOf(nodeAt(root, keyword)).map(({ key }) => `#/${keyword}/${key}`),
      ),
    ),
    definition(text) {
      const schema = root && valueOf(root);
      if (!isJsonObject(schema)) return undefined;
      const holder = subschemasOf(schema).find((one) => one.schema.$ref === text)?.schema ?? schema;
      const path = resolveRef(schema, holder, text)?.path ?? [];
      const span = entryOf(nodeAt(root, ...path.slice(0, -1)), path.at(-1) ?? '')?.keySpan;
      return span && { location: { source, span } };
    },
  };
}
