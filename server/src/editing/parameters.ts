import {
  entryOf,
  isJsonObject,
  itemsOf,
  nodeAt,
  stringOf,
  type Json,
  type JsonObject,
} from '../skill/data/node';
import { pathFromPointer } from '../skill/schema/pointer';
import type { Contract, Skill } from '../skill/skill';
import type { Location } from '../workspace/source';

export interface Parameter {
  readonly name: string;
  readonly schema: JsonObject;
  /** `alternative` when only some branches of a `oneOf` or `anyOf` require it. */
  readonly need: 'required' | 'alternative' | 'optional';
}

/** The properties of an object schema, those of its branches included. `root` is what `$ref` points into. */
export function parametersOf(schema: JsonObject, root: JsonObject = schema): Parameter[] {
  const own = resolved(schema, root);
  const branches = (keyword: string): JsonObject[] =>
    listIn(own[keyword]).map((item) => resolved(item, root));
  const always = [own, ...branches('allOf')];
  const sometimes = [...branches('oneOf'), ...branches('anyOf')];
  const requiredBy = (parts: JsonObject[]): Set<Json> =>
    new Set(parts.flatMap((part) => listIn(part.required)));
  const [required, alternative] = [requiredBy(always), requiredBy(sometimes)];

  const parameters = new Map<string, Parameter>();
  for (const { properties } of [...always, ...sometimes]) {
    for (const [name, property] of Object.entries(isJsonObject(properties) ? properties : {})) {
      const need = required.has(name) ? 'required' : alternative.has(name) ? 'alternative' : 'optional';
      if (!parameters.has(name)) parameters.set(name, { name, schema: resolved(property, root), need });
    }
  }
  return [...parameters.values()];
}

/** The schema with what its local `$ref` points to laid under it. */
export function resolved(schema: Json | undefined, root: JsonObject): JsonObject {
  if (!isJsonObject(schema)) return {};
  if (typeof schema.$ref !== 'string' || !schema.$ref.startsWith('#')) return schema;
  const target = pathFromPointer(schema.$ref).reduce<Json | undefined>(
    (parent, step) => (isJsonObject(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined),
    root,
  );
  return isJsonObject(target) ? { ...target, ...schema } : schema;
}

export function typesOf(schema: JsonObject): string[] {
  return [schema.type].flat().filter((type) => typeof type === 'string');
}

export function listIn(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function contractOf(skill: Skill | undefined, role: Contract['role']): Contract | undefined {
  return skill?.contracts.find((contract) => contract.role === role);
}

/** Where a top-level parameter is written, in either form of a contract. */
export function declarationOf({ document, node }: Contract, name: string): Location | undefined {
  const listed = itemsOf(node)
    .map((item) => nodeAt(item, 'name'))
    .find((written) => stringOf(written) === name);
  const span = listed?.span ?? entryOf(nodeAt(node, 'properties'), name)?.keySpan;
  return document && span && { source: document.source, span };
}
