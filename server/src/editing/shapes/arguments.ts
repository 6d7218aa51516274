import * as l10n from '@vscode/l10n';
import type { ValueType } from '../../formats/keys';
import type { JsonObject, Scalar } from '../../formats/node';
import { flatten, listIn } from '../../formats/schema/flatten';
import type { Contract } from '../../skill/skill';
import { parametersOf, typesOf, type Parameter } from '../parameters';
import { choiceOf, type Member, type Shape } from './shape';
import { propertyIn } from '../../skill/contract';

const VALUE_TYPES = new Map<string, ValueType>([
  ['string', 'text'],
  ['number', 'number'],
  ['integer', 'number'],
  ['boolean', 'boolean'],
  ['array', 'list'],
  ['object', 'map'],
]);

/** A value that meets the contract, such as a step's or a test's arguments. */
export function argumentsShape(contract: Pick<Contract, 'schema' | 'document' | 'node'> | undefined): Shape {
  if (!contract?.schema) return {};
  const shape = valueShape(contract.schema, contract.schema);
  const { document, node } = contract;
  const members = (): Member[] =>
    (shape.members?.() ?? []).map((member) => {
      const span = propertyIn(node, member.name)?.keySpan;
      return { ...member, declaredAt: document && span && { source: document.source, span } };
    });
  return { ...shape, members };
}

function valueShape(schema: JsonObject, root: JsonObject): Shape {
  return {
    ...choiceOf(choicesIn(schema)),
    members: schema.items ? undefined : () => parametersOf(schema, root).map(memberFor),
    child(step) {
      const child =
        typeof step === 'number'
          ? schema.items && flatten(schema.items, root)
          : parametersOf(schema, root).find(({ name }) => name === step)?.schema;
      return child ? valueShape(child, root) : undefined;
    },
  };
}

export function choicesIn(schema: JsonObject): Scalar[] {
  const listed = listIn(schema.enum).filter((value) => value === null || typeof value !== 'object');
  return listed.length === 0 && typesOf(schema).includes('boolean') ? [true, false] : listed;
}

function memberFor({ name, schema, need }: Parameter): Member {
  const { description } = schema;
  return {
    name,
    meaning: () =>
      typeof description === 'string' ? description : l10n.t('The contract does not describe it.'),
    types: typesOf(schema).flatMap((type) => VALUE_TYPES.get(type) ?? []),
    values: schema.enum ? choicesIn(schema).map(String) : undefined,
    default: schema.default,
    isRequired: need === 'required',
  };
}
