import { entryOf, itemsOf, nodeAt, stringOf, type JsonObject } from '../formats/node';
import { alternativesOf, flatten, propertiesOf, requiredOf } from '../formats/schema/flatten';
import type { Contract } from '../skill/skill';
import type { Location } from '../base/source';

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

/** Where a top-level parameter is written, in either form of a contract. */
export function declarationOf({ document, node }: Contract, name: string): Location | undefined {
  const listed = itemsOf(node)
    .map((item) => nodeAt(item, 'name'))
    .find((written) => stringOf(written) === name);
  const span = listed?.span ?? entryOf(nodeAt(node, 'properties'), name)?.keySpan;
  return document && span && { source: document.source, span };
}
