import * as l10n from '@vscode/l10n';
import type { Json } from '../../formats/node';
import type { Path } from '../../formats/schema/pointer';
import { validateValue } from '../../formats/schema/validate';
import { subschemasOf, type Subschema } from '../../formats/schema/walk';
import { UserError } from '../../base/faults';
import { skillWithParameter } from '../example';
import { sentences } from '../consequence';
import { uncheckedFrom } from '../limits';
import type { Problem, Rule } from '../rule';
import { placeAt, writtenContracts, type WrittenContract } from './contracts';
import { schemaFaults } from './schema-faults';
import { listIn } from '../../formats/schema/flatten';

interface Sample {
  readonly keyword: 'default' | 'enum' | 'examples';
  readonly path: Path;
  readonly value: Json;
}

const MAX_SAMPLES = 1000;
const lines = (days: number): string[] => [
  'type: integer',
  'description: Length of the trip',
  'minimum: 1',
  `default: ${days}`,
];

export const valueBreaksSchema: Rule = {
  id: 'value-breaks-schema',
  severity: 'error',
  summary: 'A default, an `enum` value or an example breaks its own schema.',
  explanation: `A model copies these values into its calls, which then fail the very contract that offered them. A common
cause is a number in quotes. A bad example is only a warning, and \`default: null\` is taken to mean "no default".
Checking stops after half a second of processor time, so a pattern that backtracks without end is reported instead of hanging.`,
  examples: [{ bad: skillWithParameter(...lines(0)), good: skillWithParameter(...lines(7)) }],
  check: ({ skill }) =>
    writtenContracts(skill)
      .filter(({ schema }) => schemaFaults(schema).length === 0)
      .flatMap((contract) => [...problemsIn(contract)]),
};

function* problemsIn(contract: WrittenContract): Generator<Problem> {
  const samples = subschemasOf(contract.schema).flatMap((subschema) =>
    samplesOf(subschema).map((sample) => ({ ...sample, within: subschema.path })),
  );
  const beyond = samples[MAX_SAMPLES];
  if (beyond) yield uncheckedFrom(placeAt(contract, beyond.path), MAX_SAMPLES);
  for (const { keyword, path, value, within } of samples.slice(0, MAX_SAMPLES)) {
    try {
      const [problem] = validateValue(contract.schema, value, within);
      if (!problem) continue;
      yield {
        ...placeAt(contract, [...path, ...problem.path]),
        severity: keyword === 'examples' ? 'warning' : 'error',
        message: sentences(leadFor(keyword), problem.message),
      };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      yield { ...placeAt(contract, path), message: error.message };
      return;
    }
  }
}

function samplesOf({ schema, path }: Subschema): Sample[] {
  const one = (keyword: Sample['keyword'], key: string): Sample[] => {
    const value = schema[key];
    return value === undefined || value === null ? [] : [{ keyword, path: [...path, key], value }];
  };
  const many = (keyword: Sample['keyword']): Sample[] =>
    listIn(schema[keyword]).map((value, at) => ({ keyword, path: [...path, keyword, String(at)], value }));
  return [...one('default', 'default'), ...many('enum'), ...many('examples'), ...one('examples', 'example')];
}

function leadFor(keyword: Sample['keyword']): string {
  switch (keyword) {
    case 'default':
      return l10n.t('This default breaks its own schema, so a call that uses it fails.');
    case 'enum':
      return l10n.t('This choice breaks its own schema, so it can never be given.');
    case 'examples':
      return l10n.t('This example breaks its own schema, so a model that copies it fails.');
  }
}
