import * as l10n from '@vscode/l10n';
import { subschemasOf } from '../../formats/schema/walk';
import { skillWithParameter } from '../example';
import type { Rule } from '../rule';
import { placeAt, writtenContracts } from './contracts';

const BOUNDS = [
  ['minimum', 'maximum'],
  ['minimum', 'exclusiveMaximum'],
  ['exclusiveMinimum', 'maximum'],
  ['exclusiveMinimum', 'exclusiveMaximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
  ['minContains', 'maxContains'],
] as const;

const lines = (least: number, most: number): string[] => [
  'type: integer',
  'description: Length of the trip',
  `minimum: ${least}`,
  `maximum: ${most}`,
];

export const impossibleBounds: Rule = {
  id: 'impossible-bounds',
  severity: 'warning',
  summary: 'The lower and upper bound in a contract leave no value between them.',
  explanation: `JSON Schema allows a \`minimum\` above the \`maximum\`, and then refuses every number. The same goes for the
exclusive bounds, and for those on length, items and properties.`,
  examples: [{ bad: skillWithParameter(...lines(7, 1)), good: skillWithParameter(...lines(1, 7)) }],
  *check({ skill }) {
    for (const contract of writtenContracts(skill)) {
      for (const { schema, path } of subschemasOf(contract.schema)) {
        for (const [lower, upper] of BOUNDS) {
          const [least, most] = [schema[lower], schema[upper]];
          if (typeof least !== 'number' || typeof most !== 'number') continue;
          const isExclusive = [lower, upper].some((keyword) => keyword.startsWith('exclusive'));
          if (isExclusive ? least < most : least <= most) continue;
          yield {
            ...placeAt(contract, [...path, lower]),
            message: l10n.t(
              'No value meets both "{0}" and "{1}", so every call that gives one fails. Correct one of the two.',
              `${lower}: ${least}`,
              `${upper}: ${most}`,
            ),
          };
        }
      }
    }
  },
};
