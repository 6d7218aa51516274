import { isJsonObject, type Json, type JsonObject } from '../formats/node';
import {
  alternativesOf,
  flatten,
  LOWER_BOUNDS,
  propertiesOf,
  requiredOf,
  takesType,
  UPPER_BOUNDS,
} from '../formats/schema/flatten';
import type { Contract } from './skill';

/** A way in which a call that used to work no longer does. */
export type BreakingChange = { readonly path: readonly string[] } & (
  | { readonly kind: 'removed' | 'required' | 'optional' }
  | { readonly kind: 'type'; readonly before: string; readonly after: string }
  | { readonly kind: 'values'; readonly values: readonly string[] }
  | { readonly kind: 'constraint'; readonly constraint: string }
);

/** In a path, the items of a list. */
export const EACH_ITEM = '[]';

/** One place in a contract, flattened. */
interface Version {
  readonly schema: JsonObject;
  readonly alternatives: readonly JsonObject[];
}

/** Parameters break a caller by accepting less than before, and a result by guaranteeing less. */
export function breakagesBetween(
  before: JsonObject,
  after: JsonObject,
  role: Contract['role'],
): BreakingChange[] {
  const compared = new Map<Json, Set<Json>>();
  const compare = (old: Json | undefined, fresh: Json | undefined, path: string[]): BreakingChange[] => {
    // A schema may refer to itself.
    if (!isJsonObject(old) || !isJsonObject(fresh) || compared.get(old)?.has(fresh)) return [];
    compared.set(old, (compared.get(old) ?? new Set<Json>()).add(fresh));
    const [was, is] = [versionOf(old, before), versionOf(fresh, after)];
    // What an unresolved reference stands for may make up for any difference.
    if (!was || !is) return [];
    const retyped = changedType(was, is, role, path);
    if (retyped.length > 0) return retyped;
    const kept = propertiesOf(is.schema);
    return [
      ...(role === 'parameters' ? acceptsLess(was, is, path) : promisesLess(was.schema, is.schema, path)),
      ...Object.entries(propertiesOf(was.schema)).flatMap(([name, property]): BreakingChange[] => {
        if (Object.hasOwn(kept, name)) return compare(property, kept[name], [...path, name]);
        const isInAlternative = is.alternatives.some((other) => Object.hasOwn(propertiesOf(other), name));
        return isInAlternative ? [] : [{ kind: 'removed', path: [...path, name] }];
      }),
      ...compare(was.schema.items, is.schema.items, [...path, EACH_ITEM]),
    ];
  };
  return compare(before, after, []);
}

function versionOf(written: JsonObject, root: JsonObject): Version | undefined {
  const schema = flatten(written, root);
  const alternatives = alternativesOf(schema, root);
  return [schema, ...alternatives].some(({ $ref }) => $ref !== undefined)
    ? undefined
    : { schema, alternatives };
}

function changedType(was: Version, is: Version, role: Contract['role'], path: string[]): BreakingChange[] {
  const [before, after] = [typesOf(was), typesOf(is)];
  // Writing down a type that was left unsaid is more often documentation than a change.
  if (!before || !after) return [];
  const [given, taken] = role === 'parameters' ? [before, after] : [after, before];
  return given.every((type) => takesType(taken, type))
    ? []
    : [{ kind: 'type', path, before: before.join(' | '), after: after.join(' | ') || 'never' }];
}

/** Undefined when any type will do. */
function typesOf({ schema, alternatives }: Version): string[] | undefined {
  const written = schema.type !== undefined || alternatives.length === 0 ? [schema] : alternatives;
  const types = written.flatMap(({ type }) => type);
  return types.every((type) => typeof type === 'string') ? types : undefined;
}

function acceptsLess(was: Version, is: Version, path: string[]): BreakingChange[] {
  const stillAllowed = allowedValuesOf(is.schema);
  const values =
    allowedValuesOf(was.schema)?.filter((value) => stillAllowed?.includes(value) === false) ?? [];
  return [
    ...newlyRequired(was, is).map((name): BreakingChange => ({ kind: 'required', path: [...path, name] })),
    ...(values.length > 0 ? [{ kind: 'values', path, values } as const] : []),
    ...tightenedKeywords(was.schema, is.schema).map((keyword): BreakingChange => ({
      kind: 'constraint',
      path,
      constraint: `${keyword}: ${JSON.stringify(is.schema[keyword])}`,
    })),
  ];
}

/** As JSON text; undefined when any value will do. */
function allowedValuesOf(schema: JsonObject): string[] | undefined {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  return Array.isArray(values) ? values.map((value) => JSON.stringify(value)) : undefined;
}

/** For each call that was complete, the least that it now lacks. */
function newlyRequired(was: Version, is: Version): string[] {
  const choices = sufficientSetsOf(is);
  const lacking = sufficientSetsOf(was).flatMap((sent) =>
    choices
      .map((choice) => choice.filter((name) => !sent.includes(name)))
      .reduce((least, other) => (other.length < least.length ? other : least)),
  );
  return [...new Set(lacking)];
}

/** Each set of properties that is enough: one, unless `oneOf` or `anyOf` offers a choice. */
function sufficientSetsOf({ schema, alternatives }: Version): string[][] {
  return (alternatives.length > 0 ? alternatives : [{}]).map((choice) => [
    ...new Set([schema, choice].flatMap(requiredOf)),
  ]);
}

function tightenedKeywords(before: JsonObject, after: JsonObject): string[] {
  const bound = (value: Json | undefined, otherwise: number): number =>
    typeof value === 'number' ? value : otherwise;
  const lowest = (keyword: string): number => (/Length|Items|Properties/.test(keyword) ? 0 : -Infinity);
  const isTighter: Record<string, boolean> = {
    pattern: after.pattern !== undefined && after.pattern !== before.pattern,
    multipleOf:
      after.multipleOf !== undefined && bound(before.multipleOf, NaN) % Number(after.multipleOf) !== 0,
    uniqueItems: after.uniqueItems === true && before.uniqueItems !== true,
    additionalProperties: after.additionalProperties === false && before.additionalProperties !== false,
    enum: after.enum !== undefined && !allowedValuesOf(before),
    const: after.const !== undefined && !allowedValuesOf(before),
  };
  return [
    ...LOWER_BOUNDS.filter((key) => bound(after[key], -Infinity) > bound(before[key], lowest(key))),
    ...UPPER_BOUNDS.filter((key) => bound(after[key], Infinity) < bound(before[key], Infinity)),
    ...Object.keys(isTighter).filter((key) => isTighter[key]),
  ];
}

function promisesLess(before: JsonObject, after: JsonObject, path: string[]): BreakingChange[] {
  return requiredOf(before)
    .filter((name) => Object.hasOwn(propertiesOf(after), name) && !requiredOf(after).includes(name))
    .map((name) => ({ kind: 'optional', path: [...path, name] }));
}
