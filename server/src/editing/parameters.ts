import type { JsonObject } from '../formats/node';
import { alternativesOf, flatten, propertiesOf, requiredOf } from '../formats/schema/flatten';

export interface Parameter {
  readonly name: string;
  readonly schema: JsonObject;
  /** `alternative` when only some branches of a `oneOf` or `anyOf` require it. */
  readonly need: 'required' | 'alternative' | 'optional';
}

/** The properties of an object schema, those of its branches included. `root` is what `$ref` points into. */
export function parametersOf(schema: JsonObject, root: JsonObject = schema): Parameter[] {
  const own = flatten(schema, root);
  const branches = alternativesOf(own, root);
  const [required, alternative] = [new Set(requiredOf(own)), new Set(branches.flatMap(requiredOf))];

  const parameters = new Map<string, Parameter>();
  for (const [name, property] of [own, ...branches].flatMap((part) => Object.entries(propertiesOf(part)))) {
    const need = required.has(name) ? 'required' : alternative.has(name) ? 'alternative' : 'optional';
    if (!parameters.has(name)) parameters.set(name, { name, schema: flatten(property, root), need });
  }
  return [...parameters.values()];
}

export function typesOf(schema: JsonObject): string[] {
  return [schema.type].flat().filter((type) => typeof type === 'string');
}
