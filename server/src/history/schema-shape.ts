import { isJsonObject, type Json, type JsonObject } from '../skill/data/node';

/** A schema with its local `$ref` and its `allOf` parts folded in, so that moving a part is no change. */
export function flatten(schema: Json | undefined, root: JsonObject, seen = new Set<Json>()): JsonObject {
  if (!isJsonObject(schema) || seen.has(schema)) return {};
  seen.add(schema);
  const parts = [referredTo(schema, root), ...listOf(schema.allOf)].map((part) => flatten(part, root, seen));
  return parts.reduce(merge, schema);
}

function merge(first: JsonObject, second: JsonObject): JsonObject {
  return {
    ...second,
    ...first,
    properties: { ...propertiesOf(second), ...propertiesOf(first) },
    required: [...requiredOf(first), ...requiredOf(second)],
  };
}

function referredTo({ $ref }: JsonObject, root: JsonObject): Json | undefined {
  if (typeof $ref !== 'string' || !/^#(\/|$)/.test($ref)) return undefined;
  const steps = $ref.split('/').slice(1);
  return steps.reduce<Json | undefined>(
    (parent, step) =>
      isJsonObject(parent) ? parent[step.replaceAll('~1', '/').replaceAll('~0', '~')] : undefined,
    root,
  );
}

export function propertiesOf({ properties }: JsonObject): JsonObject {
  return isJsonObject(properties) ? properties : {};
}

export function requiredOf({ required }: JsonObject): string[] {
  return listOf(required).filter((name) => typeof name === 'string');
}

export function alternativesOf(schema: JsonObject): JsonObject[] {
  return listOf(schema.oneOf ?? schema.anyOf).filter(isJsonObject);
}

/** Each set of properties that is enough: one, unless `oneOf` or `anyOf` offers a choice. */
export function sufficientSetsOf(schema: JsonObject, root: JsonObject): string[][] {
  const choices = alternativesOf(schema).map((alternative) => requiredOf(flatten(alternative, root)));
  return (choices.length > 0 ? choices : [[]]).map((choice) => [
    ...new Set([...requiredOf(schema), ...choice]),
  ]);
}

/** Undefined when any type will do. */
export function typesOf(schema: JsonObject): string[] | undefined {
  const alternatives = alternativesOf(schema);
  const written = schema.type !== undefined || alternatives.length === 0 ? [schema] : alternatives;
  const types = written.flatMap(({ type }) => type);
  return types.every((type) => typeof type === 'string') ? types : undefined;
}

/** As JSON text; undefined when any value will do. */
export function allowedValuesOf(schema: JsonObject): string[] | undefined {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  return Array.isArray(values) ? values.map((value) => JSON.stringify(value)) : undefined;
}

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}
