import { isJsonObject, type JsonObject } from '../node';
import type { Path } from './pointer';

/** A schema within a schema. */
export interface Subschema {
  readonly schema: JsonObject;
  readonly path: Path;
  readonly parent?: Subschema;
  /** The parent, if it is for the same value, as that of a branch of `oneOf` is. */
  readonly refines?: Subschema;
}

const DEPENDENT = ['dependentSchemas', 'dependencies'];
export const DEFINITIONS = ['$defs', 'definitions'];
/** Keywords whose schemas are for the same value as the schema that holds them. */
export const SAME_VALUE = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', ...DEPENDENT];
/** Keywords that hold a map of schemas. */
export const BY_NAME = ['properties', 'patternProperties', ...DEFINITIONS, ...DEPENDENT];
const ITEMS = ['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'];
const OTHER_PROPERTIES = ['additionalProperties', 'unevaluatedProperties', 'propertyNames'];
/** Every keyword that holds schemas. */
export const APPLICATORS = new Set([...SAME_VALUE, ...BY_NAME, ...ITEMS, ...OTHER_PROPERTIES]);

/** The schema itself, then every schema written inside it. */
export function subschemasOf(schema: JsonObject): Subschema[] {
  return [...walk({ schema, path: [] })];
}

function* walk(parent: Subschema): Generator<Subschema> {
  yield parent;
  for (const [keyword, value] of Object.entries(parent.schema)) {
    if (!APPLICATORS.has(keyword) || typeof value !== 'object' || !value) continue;
    const isMany = Array.isArray(value) || BY_NAME.includes(keyword);
    const children = isMany
      ? Object.entries(value).map(([step, child]) => ({ steps: [step], child }))
      : [{ steps: [], child: value }];
    const refines = SAME_VALUE.includes(keyword) ? parent : undefined;
    for (const { steps, child } of children)
      if (isJsonObject(child))
        yield* walk({ schema: child, path: [...parent.path, keyword, ...steps], parent, refines });
  }
}
