import * as l10n from '@vscode/l10n';
import type { Key } from '../../formats/keys';
import { POLICY_KEYS } from '../../skill/policy';
import { queryKey } from '../../skill/tests/format';
import type { KeyDefinition } from './key';

export const SCHEMA_TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];

/** Of one item in the list form of a contract. */
export const PARAMETER_KEYS: readonly Key[] = [
  {
    name: 'name',
    meaning: () => l10n.t('The name of the parameter.'),
    types: ['text'],
    isRequired: true,
    example: 'city',
  },
  {
    name: 'type',
    meaning: () => l10n.t('The JSON type of the parameter.'),
    types: ['text', 'list'],
    values: SCHEMA_TYPES,
    example: 'string',
  },
  {
    name: 'description',
    meaning: () => l10n.t('What the parameter means. The model fills in the argument from this text.'),
    types: ['text'],
    example: 'The city, in English',
  },
  {
    name: 'required',
    meaning: () => l10n.t('Whether every call must give this parameter.'),
    types: ['boolean'],
    default: false,
    example: true,
  },
  {
    name: 'default',
    meaning: () => l10n.t('The value that is meant when the argument is left out.'),
    types: ['text', 'number', 'boolean', 'list', 'map'],
    example: 'metric',
  },
  {
    name: 'enum',
    meaning: () => l10n.t('The only values that are allowed.'),
    types: ['list'],
    example: ['metric', 'imperial'],
  },
];

const EXAMPLE_KEYS: readonly Key[] = [
  queryKey('query'),
  {
    name: 'use',
    meaning: () => l10n.t('Whether this request should reach the skill.'),
    types: ['boolean'],
    default: true,
    example: false,
  },
  {
    name: 'reason',
    meaning: () => l10n.t('Why the request should or should not reach the skill.'),
    types: ['text'],
    example: 'Asks about climate, not a forecast',
  },
];

const PARAMETERS: KeyDefinition = {
  name: 'parameters',
  meaning: () =>
    l10n.t('The arguments of the skill: a JSON Schema, a list of parameters, or a file that holds either.'),
  types: ['map', 'list', 'text'],
  limits: () => l10n.t('JSON Schema draft-07, 2019-09 or 2020-12. A remote $ref is never fetched.'),
  keys: PARAMETER_KEYS,
  example: {
    type: 'object',
    properties: { city: { type: 'string', description: 'The city, in English' } },
    required: ['city'],
  },
};

/** Keys for a team's own agent. */
export const OWN_AGENT_KEYS: readonly KeyDefinition[] = [
  {
    name: 'version',
    meaning: () => l10n.t('The semantic version of the skill.'),
    types: ['text'],
    limits: () => l10n.t('Three numbers: major.minor.patch. The standard accepts it only under "metadata".'),
    example: '1.0.0',
  },
  PARAMETERS,
  { ...PARAMETERS, name: 'params' },
  {
    name: 'output_schema',
    meaning: () => l10n.t('A JSON Schema of the data in the result, or a file that holds one.'),
    types: ['map', 'list', 'text'],
    keys: PARAMETER_KEYS,
    example: { type: 'object', properties: { celsius: { type: 'number' } } },
  },
  {
    name: 'returns',
    meaning: () => l10n.t('What the result holds, in prose.'),
    types: ['text', 'map', 'list'],
    example: 'The temperature and the chance of rain',
  },
  {
    name: 'usage',
    meaning: () => l10n.t('When to use the skill, one situation for each item.'),
    types: ['list', 'text'],
    example: ['The user asks for a forecast'],
  },
  {
    name: 'disallowed',
    meaning: () => l10n.t('When not to use the skill, one situation for each item.'),
    types: ['list', 'text'],
    example: ['The user asks about past weather'],
  },
  {
    name: 'examples',
    meaning: () =>
      l10n.t('Requests that should and should not reach the skill. Each is also a routing test.'),
    types: ['list'],
    keys: EXAMPLE_KEYS,
    example: [{ query: 'Will it rain in Oslo?', use: true }],
  },
  {
    name: 'permissions',
    meaning: () => l10n.t('What the skill may touch, each written as kind:resource.'),
    types: ['list', 'text', 'map'],
    limits: () => l10n.t('Name each resource: a wildcard grants more than the skill needs.'),
    example: ['network:forecast_service'],
  },
  {
    name: 'dependencies',
    meaning: () =>
      l10n.t('What the skill needs: skill:name for another skill, config:key for a setting of the agent.'),
    types: ['list', 'text', 'map'],
    limits: () =>
      l10n.t(
        'A skill is not routed to while something that it needs is missing. Its script gets only the configuration named here: forecast_key as the variable FORECAST_KEY.',
      ),
    example: ['skill:geocode', 'config:forecast_key'],
  },
  {
    name: 'group',
    meaning: () => l10n.t('The group for two-level routing, where the model picks a group and then a skill.'),
    types: ['text'],
    example: 'travel',
  },
  {
    name: 'enabled',
    meaning: () => l10n.t('Whether the skill takes part in routing.'),
    types: ['boolean'],
    default: true,
    example: false,
  },
  ...Object.entries(POLICY_KEYS).map(([name, key]) => ({ ...key, name })),
];

/** A manifest names its skill differently from frontmatter. */
export const MANIFEST_NAME_KEYS: readonly KeyDefinition[] = [
  {
    name: 'id',
    meaning: () => l10n.t('The name by which the model and other skills call this skill.'),
    types: ['text'],
    example: 'get_forecast',
  },
  {
    name: 'name',
    meaning: () => l10n.t('A title for people to read. Without an "id", it is also the name of the skill.'),
    types: ['text'],
    example: 'Weather forecast',
  },
];
