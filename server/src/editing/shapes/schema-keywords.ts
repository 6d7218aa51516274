import * as l10n from '@vscode/l10n';
import type { Key, ValueType } from '../../formats/keys';
import { SCHEMA_TYPES } from '../../hosts/keys/own-agent';

const ANY: readonly ValueType[] = ['text', 'number', 'boolean', 'list', 'map'];
const FORMATS = ['date', 'time', 'date-time', 'duration', 'email', 'uri', 'uuid', 'hostname', 'ipv4', 'ipv6'];
const DRAFTS = [
  'https://json-schema.org/draft/2020-12/schema',
  'https://json-schema.org/draft/2019-09/schema',
  'http://json-schema.org/draft-07/schema#',
];

function keyword(name: string, types: ValueType | readonly ValueType[], meaning: () => string): Key {
  return { name, types: [types].flat(), meaning };
}

/** Keywords that say nothing about a value of another type. */
export const KEYWORDS_BY_TYPE: Readonly<Record<string, readonly Key[]>> = {
  object: [
    keyword('properties', 'map', () => l10n.t('The schema of each property, by its name.')),
    keyword('required', 'list', () => l10n.t('The names of the properties that must be given.')),
    keyword('additionalProperties', ['boolean', 'map'], () =>
      l10n.t('Whether other properties are allowed, or a schema that they must meet.'),
    ),
    keyword('patternProperties', 'map', () => l10n.t('Schemas for properties whose names match a pattern.')),
    keyword('propertyNames', 'map', () => l10n.t('A schema that the name of every property must meet.')),
    keyword('dependentRequired', 'map', () =>
      l10n.t('For a property, the others that must come with it. Since draft 2019-09.'),
    ),
    keyword('minProperties', 'number', () => l10n.t('The fewest properties allowed.')),
    keyword('maxProperties', 'number', () => l10n.t('The most properties allowed.')),
  ],
  array: [
    keyword('items', 'map', () => l10n.t('The schema that every item must meet.')),
    keyword('prefixItems', 'list', () => l10n.t('Schemas for the first items. Since draft 2020-12.')),
    keyword('contains', 'map', () => l10n.t('A schema that at least one item must meet.')),
    keyword('minItems', 'number', () => l10n.t('The fewest items allowed.')),
    keyword('maxItems', 'number', () => l10n.t('The most items allowed.')),
    keyword('uniqueItems', 'boolean', () => l10n.t('Whether all items must differ.')),
  ],
  string: [
    keyword('pattern', 'text', () => l10n.t('A regular expression that must match somewhere in the text.')),
    { ...keyword('format', 'text', () => l10n.t('The kind of text, such as a date.')), suggestions: FORMATS },
    keyword('minLength', 'number', () => l10n.t('The fewest characters allowed.')),
    keyword('maxLength', 'number', () => l10n.t('The most characters allowed.')),
  ],
  number: [
    keyword('minimum', 'number', () => l10n.t('The lowest value allowed.')),
    keyword('maximum', 'number', () => l10n.t('The highest value allowed.')),
    keyword('exclusiveMinimum', 'number', () => l10n.t('The value must be above this.')),
    keyword('exclusiveMaximum', 'number', () => l10n.t('The value must be below this.')),
    keyword('multipleOf', 'number', () => l10n.t('The value must be a multiple of this.')),
  ],
};

/** The commonest first. */
export const SCHEMA_KEYWORDS: readonly Key[] = [
  {
    ...keyword('type', ['text', 'list'], () => l10n.t('The JSON type of the value, or a list of types.')),
    values: SCHEMA_TYPES,
  },
  keyword('description', 'text', () =>
    l10n.t('What the value means. The model fills in arguments from this text.'),
  ),
  keyword('enum', 'list', () => l10n.t('The only values that are allowed.')),
  keyword('default', ANY, () => l10n.t('The value that is meant when the argument is left out.')),
  ...Object.values(KEYWORDS_BY_TYPE).flat(),
  keyword('const', ANY, () => l10n.t('The only value that is allowed.')),
  keyword('examples', 'list', () => l10n.t('Sample values, which should meet this schema.')),
  keyword('title', 'text', () => l10n.t('A short label for people to read.')),
  keyword('oneOf', 'list', () => l10n.t('Schemas of which the value must meet exactly one.')),
  keyword('anyOf', 'list', () => l10n.t('Schemas of which the value must meet at least one.')),
  keyword('allOf', 'list', () => l10n.t('Schemas that the value must all meet.')),
  keyword('not', 'map', () => l10n.t('A schema that the value must not meet.')),
  keyword('if', 'map', () => l10n.t('A schema that decides whether "then" or "else" applies.')),
  keyword('then', 'map', () => l10n.t('The schema for a value that meets "if".')),
  keyword('else', 'map', () => l10n.t('The schema for a value that does not meet "if".')),
  keyword('deprecated', 'boolean', () => l10n.t('Whether callers should stop using this value.')),
  keyword('$ref', 'text', () => l10n.t('Points to another part of this schema, such as #/$defs/address.')),
  keyword('$defs', 'map', () => l10n.t('Named schemas for $ref to point to.')),
  keyword('definitions', 'map', () => l10n.t('The name of $defs in draft-07.')),
  {
    ...keyword('$schema', 'text', () => l10n.t('The draft of JSON Schema that this is written in.')),
    suggestions: DRAFTS,
  },
  keyword('$id', 'text', () => l10n.t('A URI that names this schema.')),
  keyword('$comment', 'text', () => l10n.t('A note for those who maintain this schema.')),
];
