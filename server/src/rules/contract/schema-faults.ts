import * as l10n from '@vscode/l10n';
import type { ErrorObject } from 'ajv';
import { SCHEMA_TYPES } from '../../hosts/keys/own-agent';
import { derived } from '../../base/derived';
import { isJsonObject, type Json, type JsonObject } from '../../formats/node';
import { metaErrors, patternFrom, valueErrors } from '../../formats/schema/compile';
import { pathFromPointer, type Path } from '../../formats/schema/pointer';
import { resolveRef } from '../../formats/schema/references';
import { describeError } from '../../formats/schema/validate';
import { DEFINITIONS, subschemasOf, type Subschema } from '../../formats/schema/walk';
import { messageOf } from '../../base/faults';
import { sentences } from '../consequence';
import { closestTo } from '../../formats/closest';

/** Something that makes a schema unusable. */
export interface SchemaFault {
  readonly path: Path;
  readonly message: string;
  /** What was probably meant in place of `written`. */
  readonly correction?: { readonly written: string; readonly meant: string };
  /** The schema may be valid; it only cannot be checked. */
  readonly isExternal?: boolean;
}

const TYPES_ELSEWHERE = new Map(
  Object.entries({
    str: 'string',
    text: 'string',
    int: 'integer',
    float: 'number',
    double: 'number',
    bool: 'boolean',
    list: 'array',
    dict: 'object',
    map: 'object',
  }),
);

export const schemaFaults = derived((schema: JsonObject): readonly SchemaFault[] => {
  const faults = [
    ...metaFaults(schema),
    ...subschemasOf(schema).flatMap((subschema) => [
      ...refFaults(schema, subschema),
      ...patternFaults(subschema),
    ]),
  ];
  return faults.length > 0 ? faults : compileFaults(schema);
});

/** The meta-schema's alternatives give several errors for one mistake: the first at each deepest path is kept. */
function metaFaults(schema: JsonObject): SchemaFault[] {
  const firstByPath = new Map(
    metaErrors(schema)
      .toReversed()
      .map((error) => [error.instancePath, error]),
  );
  const ancestors = new Set(
    [...firstByPath.keys()].flatMap((path) =>
      Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)),
    ),
  );
  return [...firstByPath.values()].filter(({ instancePath }) => !ancestors.has(instancePath)).map(metaFault);
}

function metaFault(error: ErrorObject): SchemaFault {
  const path = pathFromPointer(error.instancePath);
  const [keyword, parent] = [path.at(-1), path.at(-2)];
  const { data } = error;
  if (error.keyword === 'enum' && (keyword === 'type' || parent === 'type') && !Array.isArray(data)) {
    const written = typeof data === 'string' ? data : JSON.stringify(data);
    const meant =
      data === null
        ? '"null"'
        : (TYPES_ELSEWHERE.get(written.toLowerCase()) ?? closestTo(written, SCHEMA_TYPES));
    const remedy = meant ? l10n.t('Write {0}.', meant) : l10n.t('Use one of: {0}.', SCHEMA_TYPES.join(', '));
    const message = sentences(
      l10n.t('{0} is not a JSON Schema type, so the contract is invalid.', written),
      remedy,
    );
    return { path, message, correction: meant ? { written, meant } : undefined };
  }
  const invalid = (reason: string): SchemaFault => ({
    path,
    message: sentences(l10n.t('The contract is invalid.'), reason),
  });
  if (keyword === 'required' && parent !== 'properties' && typeof data === 'boolean')
    return invalid(
      l10n.t('In JSON Schema, "required" is a list of names beside "properties". Move this name there.'),
    );
  if (parent === 'properties' && !isJsonObject(data))
    return invalid(l10n.t('Each property must be a schema, such as "type: string" on the line below.'));
  return invalid(describeError(error).message);
}

function refFaults(root: JsonObject, { schema, path }: Subschema): SchemaFault[] {
  const { $ref } = schema;
  if (typeof $ref !== 'string' || resolveRef(root, schema, $ref)) return [];
  if (!$ref.startsWith('#')) {
    const message = l10n.t(
      'This points to another document, which is never fetched, so nothing is checked against the contract. Copy the schema into "$defs".',
    );
    return [{ path: [...path, '$ref'], message, isExternal: true }];
  }
  const name = closestTo(
    $ref.replace(/.*\//, ''),
    DEFINITIONS.flatMap((home) => keysOf(root[home])),
  );
  const home = DEFINITIONS.find((keyword) => keysOf(root[keyword]).some((key) => key === name));
  const meant = home && `#/${home}/${name}`;
  const message = sentences(
    l10n.t('{0} points to nothing in this schema, so the contract is invalid.', $ref),
    meant ? l10n.t('Did you mean "{0}"?', meant) : l10n.t('Define it, or correct the path.'),
  );
  return [{ path: [...path, '$ref'], message, correction: meant ? { written: $ref, meant } : undefined }];
}

function patternFaults({ schema, path }: Subschema): SchemaFault[] {
  return [
    ...(typeof schema.pattern === 'string' ? patternFault(schema.pattern, [...path, 'pattern']) : []),
    ...keysOf(schema.patternProperties).flatMap((pattern) =>
      patternFault(pattern, [...path, 'patternProperties', pattern]),
    ),
  ];
}

function patternFault(pattern: string, path: Path): SchemaFault[] {
  try {
    patternFrom(pattern);
    return [];
  } catch (error) {
    const message = l10n.t(
      'This is not a regular expression of JSON Schema ({0}), so the contract is invalid. Correct it, in JavaScript syntax.',
      messageOf(error).replace(/^[^]*: /, ''),
    );
    return [{ path, message }];
  }
}

/** Whatever else keeps it from compiling, such as a `$ref` that leads only to itself. */
function compileFaults(schema: JsonObject): SchemaFault[] {
  try {
    valueErrors(schema, {});
    return [];
  } catch (error) {
    const message = /call stack/.test(messageOf(error))
      ? l10n.t(
          'A "$ref" leads back to itself with nothing in between, so the contract is invalid. Point it at a real schema.',
        )
      : messageOf(error);
    return [{ path: [], message }];
  }
}

export function keysOf(value: Json | undefined): string[] {
  return isJsonObject(value) ? Object.keys(value) : [];
}
