import * as l10n from '@vscode/l10n';
import { isJsonObject, type JsonObject } from '../../formats/node';
import { partsOf } from '../../formats/schema/flatten';
import { subschemasOf, type Subschema } from '../../formats/schema/walk';
import { skillPlus } from '../example';
import type { Rule } from '../rule';
import { unknownWord } from '../spelling';
import { placeAt, writtenContracts } from './contracts';
import { keysOf } from './schema-faults';

const contract = (required: string): string[] => [
  'parameters:',
  '  type: object',
  '  properties:',
  '    days: { type: integer, description: Length of the trip }',
  `  required: [${required}]`,
];

export const undeclaredRequired: Rule = {
  id: 'undeclared-required',
  severity: 'error',
  summary: '`required` names a property that the contract does not have.',
  explanation: `A model fills in the properties that it is shown, so a required name that is not among them makes every call
fail. In a branch such as \`oneOf: [{required: [a]}, {required: [b]}]\`, the names are looked up in the enclosing schema.`,
  examples: [{ bad: skillPlus(...contract('dyas')), good: skillPlus(...contract('days')) }],
  *check({ skill }) {
    for (const contract of writtenContracts(skill)) {
      for (const subschema of subschemasOf(contract.schema)) {
        const { required } = subschema.schema;
        const declared = Array.isArray(required) && declaredFor(contract.schema, subschema);
        if (!declared) continue;
        for (const [position, name] of required.entries()) {
          if (typeof name !== 'string' || declared.has(name)) continue;
          yield unknownWord(
            placeAt(contract, [...subschema.path, 'required', String(position)]),
            name,
            declared,
            {
              wrong: l10n.t(
                '"{0}" is required but is not among the properties, so the model is never told to give it.',
                name,
              ),
              remedy: l10n.t('Declare it, or remove it from "required".'),
            },
          );
        }
      }
    }
  },
};

/** The properties of every schema for the same value; undefined when they cannot be listed. */
function declaredFor(root: JsonObject, subschema: Subschema): Set<string> | undefined {
  let outermost = subschema;
  while (outermost.refines) outermost = outermost.refines;
  const parts = partsOf(outermost.schema, root, ['allOf', 'anyOf', 'oneOf', 'if', 'then', 'else']);
  if (parts.some((part) => part.$ref || part.patternProperties || isJsonObject(part.additionalProperties)))
    return undefined;
  const names = new Set(parts.flatMap((part) => keysOf(part.properties)));
  // A definition may be meant for mixing into a schema that declares them, and a free-form object declares none.
  const isOpen = names.size === 0 && outermost.path.length > 0;
  return isOpen ? undefined : names;
}
