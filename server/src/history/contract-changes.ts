import { isJsonObject, type Json, type JsonObject } from '../skill/data/node';
import type { Contract } from '../skill/skill';
import {
  allowedValuesOf,
  alternativesOf,
  flatten,
  propertiesOf,
  requiredOf,
  sufficientSetsOf,
  typesOf,
} from './schema-shape';

/** A way in which a call that used to work no longer does. */
export type Breakage = { readonly path: readonly string[] } & (
  | { readonly kind: 'removed' | 'required' | 'optional' }
  | { readonly kind: 'type'; readonly before: string; readonly after: string }
  | { readonly kind: 'values'; readonly values: readonly string[] }
  | { readonly kind: 'constraint'; readonly constraint: string }
);

/** In a path, the items of a list. */
export const EACH_ITEM = '[]';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];

interface Versions {
  readonly before: JsonObject;
  readonly after: JsonObject;
}

/** Arguments break a caller by accepting less than before, and a result by promising less. */
export function breakagesBetween(before: JsonObject, after: JsonObject, role: Contract['role']): Breakage[] {
  const roots = { before, after };
  const compared = new Map<Json, Set<Json>>();
  const compare = (old: Json | undefined, fresh: Json | undefined, path: string[]): Breakage[] => {
    // A schema may refer to itself.
    if (!isJsonObject(old) || !isJsonObject(fresh) || compared.get(old)?.has(fresh)) return [];
    compared.set(old, (compared.get(old) ?? new Set<Json>()).add(fresh));
    const here = { before: flatten(old, before), after: flatten(fresh, after) };
    const retyped = changedType(here, role, path);
    if (retyped.length > 0) return retyped;
    const kept = propertiesOf(here.after);
    return [
      ...(role === 'parameters' ? acceptsLess(here, roots, path) : promisesLess(here, path)),
      ...Object.entries(propertiesOf(here.before)).flatMap(([name, property]): Breakage[] => {
        if (Object.hasOwn(kept, name)) return compare(property, kept[name], [...path, name]);
        return isInAlternative(here.after, after, name) ? [] : [{ kind: 'removed', path: [...path, name] }];
      }),
      ...compare(here.before.items, here.after.items, [...path, EACH_ITEM]),
    ];
  };
  return compare(before, after, []);
}

function isInAlternative(schema: JsonObject, root: JsonObject, name: string): boolean {
  return alternativesOf(schema).some((other) => Object.hasOwn(propertiesOf(flatten(other, root)), name));
}

function changedType(here: Versions, role: Contract['role'], path: string[]): Breakage[] {
  const [before, after] = [typesOf(here.before), typesOf(here.after)];
  // Writing down a type that was left unsaid is more often documentation than a change.
  if (!before || !after) return [];
  const [given, taken] = role === 'parameters' ? [before, after] : [after, before];
  const isTaken = (type: string): boolean =>
    taken.includes(type) || (type === 'integer' && taken.includes('number'));
  return given.every(isTaken)
    ? []
    : [{ kind: 'type', path, before: before.join(' | '), after: after.join(' | ') }];
}

function acceptsLess(here: Versions, roots: Versions, path: string[]): Breakage[] {
  const stillAllowed = allowedValuesOf(here.after);
  const values =
    allowedValuesOf(here.before)?.filter((value) => stillAllowed?.includes(value) === false) ?? [];
  return [
    ...newlyRequired(here, roots).map((name): Breakage => ({ kind: 'required', path: [...path, name] })),
    ...(values.length > 0 ? [{ kind: 'values', path, values } as const] : []),
    ...tightenedKeywords(here).map((keyword): Breakage => ({
      kind: 'constraint',
      path,
      constraint: `${keyword}: ${JSON.stringify(here.after[keyword])}`,
    })),
  ];
}

/** For each call that was complete, the least that it now lacks. */
function newlyRequired({ before, after }: Versions, roots: Versions): string[] {
  const choices = sufficientSetsOf(after, roots.after);
  const lacking = sufficientSetsOf(before, roots.before).flatMap((sent) =>
    choices
      .map((choice) => choice.filter((name) => !sent.includes(name)))
      .reduce((least, other) => (other.length < least.length ? other : least)),
  );
  return [...new Set(lacking)];
}

function tightenedKeywords({ before, after }: Versions): string[] {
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

function promisesLess({ before, after }: Versions, path: string[]): Breakage[] {
  return requiredOf(before)
    .filter((name) => Object.hasOwn(propertiesOf(after), name) && !requiredOf(after).includes(name))
    .map((name) => ({ kind: 'optional', path: [...path, name] }));
}
