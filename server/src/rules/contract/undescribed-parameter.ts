import * as l10n from '@vscode/l10n';
import { isJsonObject, type JsonObject } from '../../formats/node';
import { flatten, propertiesOf } from '../../formats/schema/flatten';
import { skillWithParameter } from '../example';
import type { Problem, Rule } from '../rule';
import { placeAt, writtenContracts, type WrittenContract } from './contracts';
import { keysOf } from './schema-faults';

const TYPE_KEYWORDS = ['type', 'enum', 'const', '$ref', 'oneOf', 'anyOf', 'allOf'];
const ROOT_KEYWORDS = [
  ...TYPE_KEYWORDS,
  'properties',
  'additionalProperties',
  'patternProperties',
  '$schema',
];

export const undescribedParameter: Rule = {
  id: 'undescribed-parameter',
  severity: 'warning',
  summary: 'A parameter has no type or no description.',
  explanation: `The model fills in a parameter from its name, type and description, and guesses at whatever is left out.
Only the top-level parameters of a skill are checked, not their parts or the result. The rule also reports parameters
that stand directly in the contract instead of under \`properties\`, where a schema ignores them.`,
  examples: [
    {
      bad: skillWithParameter('type: integer'),
      good: skillWithParameter('type: integer', 'description: Length of the trip'),
    },
  ],
  check: ({ skill }) =>
    writtenContracts(skill)
      .filter(({ role }) => role === 'parameters')
      .flatMap((contract) => [...problemsIn(contract)]),
};

function* problemsIn(contract: WrittenContract): Generator<Problem> {
  const { schema } = contract;
  if (keysOf(schema).length > 0 && !ROOT_KEYWORDS.some((keyword) => keyword in schema)) {
    yield {
      ...contract.declaredAt,
      message: l10n.t(
        'As a JSON Schema this declares no parameter, so any arguments pass. Put the parameters under "properties", or write them as a list.',
      ),
    };
  }
  for (const [name, property] of Object.entries(propertiesOf(schema))) {
    if (!isJsonObject(property)) continue;
    const message = messageFor(name, property, schema);
    if (message) yield { ...placeAt(contract, ['properties', name], 'key'), message };
  }
}

function messageFor(name: string, property: JsonObject, root: JsonObject): string | undefined {
  const hasType = TYPE_KEYWORDS.some((keyword) => keyword in property);
  const { description, $ref } = flatten(property, root);
  // A dangling `$ref` has a finding already.
  const hasDescription = description || $ref;
  if (!hasType && !hasDescription)
    return l10n.t(
      '"{0}" has no type and no description, so the model has to guess what to pass. Add both.',
      name,
    );
  if (!hasType) return l10n.t('"{0}" has no type, so any value passes. Add "type".', name);
  if (!hasDescription)
    return l10n.t(
      '"{0}" has no description, so the model has to guess what it means. Add "description".',
      name,
    );
  return undefined;
}
