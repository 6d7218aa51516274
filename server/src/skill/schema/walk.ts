import { unescape } from 'node:querystring';
import { isJsonObject, type Json, type JsonObject } from '../data/node';
import { pathFromPointer, type Path } from './pointer';

/** A schema within a schema. */
export interface Subschema {
  readonly schema: JsonObject;
  readonly path: Path;
  /** The schema for the same value that this one refines, as a branch of `oneOf` does. */
  readonly refines?: Subschema;
}

const SAME_VALUE = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  'dependentSchemas',
  'dependencies',
];
const BY_NAME = [
  'properties',
  'patternProperties',
  'definitions',
  '$defs',
  'dependentSchemas',
  'dependencies',
];
const OTHER_VALUE = [
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
];
const APPLICATORS = new Set([...SAME_VALUE, ...BY_NAME, ...OTHER_VALUE]);

/** The schema itself, then every schema written inside it. */
export function subschemasOf(schema: JsonObject): Subschema[] {
  return [...walk({ schema, path: [] })];
}

/** What a `$ref` within the document points to; undefined for one that dangles or names another document. */
export function resolveRef(root: JsonObject, ref: string): Json | undefined {
  const local =
    typeof root.$id === 'string' && ref.startsWith(`${root.$id}#`) ? ref.slice(root.$id.length) : ref;
  if (local === '#' || local.startsWith('#/')) {
    return pathFromPointer(unescape(local)).reduce<Json | undefined>(
      (parent, step) =>
        typeof parent === 'object' && parent && Object.hasOwn(parent, step)
          ? (parent as JsonObject)[step]
          : undefined,
      root,
    );
  }
  const isNamed = ({ $id, $anchor, $dynamicAnchor }: JsonObject): boolean =>
    $id === local ||
    [$anchor, $dynamicAnchor].some((anchor) => typeof anchor === 'string' && local === `#${anchor}`);
  return subschemasOf(root).find(({ schema }) => isNamed(schema))?.schema;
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
        yield* walk({ schema: child, path: [...parent.path, keyword, ...steps], refines });
  }
}
