import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type Json, type JsonObject } from '../node';
import { derived } from '../../base/derived';
import { resolveRef } from './references';

export const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
export const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];

/** One object for each pair of schemas, so that code walking a recursive schema can detect a cycle. */
const conjunctionOf = derived((a: JsonObject, b: JsonObject): JsonObject => ({ allOf: [a, b] }));

/** The schema and all that it leads to by references and by the keywords. A `$ref` is left only where it is unresolved. */
export function partsOf(
  schema: Json | undefined,
  root: JsonObject,
  keywords: readonly string[],
): JsonObject[] {
  const seen = new Set<Json>();
  const visit = (part: Json | undefined): JsonObject[] => {
    if (!isJsonObject(part) || seen.has(part)) return [];
    seen.add(part);
    const { $ref, $dynamicRef, $recursiveRef, ...own } = part;
    const ref = $ref ?? $dynamicRef ?? $recursiveRef;
    const target = typeof ref === 'string' ? (resolveRef(root, part, ref)?.schema ?? ref) : undefined;
    const others = [target, ...keywords.flatMap((keyword) => part[keyword])].flatMap(visit);
    return [typeof target === 'string' ? { ...own, $ref: target } : own, ...others];
  };
  return visit(schema);
}

/** One schema with its references and `allOf` folded in. It has a `$ref` only if one is unresolved. */
export function flatten(schema: Json | undefined, root: JsonObject): JsonObject {
  return partsOf(schema, root, ['allOf'])
    .map((part) => Object.fromEntries(Object.entries(part).filter(([keyword]) => keyword !== 'allOf')))
    .reduce((all, part) => merge(all, part, stricter), {});
}

export function propertiesOf({ properties }: JsonObject): JsonObject {
  return isJsonObject(properties) ? properties : {};
}

export function requiredOf({ required }: JsonObject): string[] {
  return listIn(required).filter((name) => typeof name === 'string');
}

/** The branches of `oneOf` and `anyOf`, flattened. */
export function alternativesOf({ oneOf, anyOf }: JsonObject, root: JsonObject): JsonObject[] {
  return [...listIn(oneOf), ...listIn(anyOf)].map((branch) => flatten(branch, root));
}

export function listIn(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

function merge(a: JsonObject, b: JsonObject, join: (a: Json, b: Json, key: string) => Json): JsonObject {
  const joined = Object.entries(b).map(([key, value]): [string, Json] => [
    key,
    Object.hasOwn(a, key) ? join(a[key] as Json, value, key) : value,
  ]);
  return { ...a, ...Object.fromEntries(joined) };
}

/** What a value must meet when a keyword is given twice. For annotations such as `description`, the outer one wins. */
function stricter(a: Json, b: Json, keyword: string): Json {
  if (LOWER_BOUNDS.includes(keyword)) return Math.max(Number(a), Number(b));
  if (UPPER_BOUNDS.includes(keyword)) return Math.min(Number(a), Number(b));
  switch (keyword) {
    case 'properties':
      return isJsonObject(a) && isJsonObject(b) ? merge(a, b, both) : a;
    case 'items':
    case 'additionalProperties':
      return both(a, b);
    case 'required':
      return [...listIn(a), ...listIn(b)];
    case 'uniqueItems':
      return a || b;
    case 'enum':
      return listIn(a).filter((value) => listIn(b).some((other) => isDeepStrictEqual(value, other)));
    case 'type':
      return [...new Set([a, b].flat())].filter((type) => takesType(a, type) && takesType(b, type));
    default:
      return a;
  }
}

export function takesType(types: Json, type: Json): boolean {
  return [types].flat().some((one) => one === type || (one === 'number' && type === 'integer'));
}

function both(a: Json, b: Json): Json {
  if (!isJsonObject(a) || !isJsonObject(b)) return a === true || b === false ? b : a;
  return conjunctionOf(a, b);
}
