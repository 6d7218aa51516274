import * as l10n from '@vscode/l10n';
import { entriesOf, itemsOf } from '../../formats/node';
import { subschemasOf } from '../../formats/schema/walk';
import type { Location } from '../../base/source';
import { skillWithParameter } from '../example';
import { replaceFix } from '../fixes';
import { narrowTo } from '../places';
import type { Problem, Rule } from '../rule';
import { placeAt, writtenContracts } from './contracts';
import { closestTo } from '../../formats/closest';

const KEYWORDS =
  `$defs $ref additionalItems additionalProperties allOf anyOf const contains default definitions
  dependencies dependentRequired dependentSchemas description enum example examples exclusiveMaximum exclusiveMinimum
  format items maxContains maximum maxItems maxLength maxProperties minContains minimum minItems minLength minProperties
  multipleOf oneOf pattern patternProperties prefixItems properties propertyNames required title type uniqueItems`.split(
    /\s+/,
  );
const lines = (keyword: string): string[] => [
  'type: integer',
  'description: Length of the trip',
  `${keyword}: 1`,
];

export const misspeltKeyword: Rule = {
  id: 'misspelt-keyword',
  severity: 'warning',
  summary: 'A key in a contract is nearly, but not quite, a JSON Schema keyword.',
  explanation: `JSON Schema ignores keys that it does not know, so \`max_length\` or \`requried\` checks nothing and gives no
message. Keys of your own are fine: only one that is close to an absent keyword is reported.`,
  examples: [{ bad: skillWithParameter(...lines('minimun')), good: skillWithParameter(...lines('minimum')) }],
  *check({ skill }) {
    for (const contract of writtenContracts(skill)) {
      const { source, node } = contract;
      for (const item of itemsOf(node)) {
        const entries = entriesOf(item);
        const keys = entries.map(({ key }) => key);
        for (const { key, keySpan } of entries)
          yield* typoProblems(key, keys, () => ({ source, span: keySpan }));
      }
      for (const { schema, path } of node.kind === 'list' ? [] : subschemasOf(contract.schema)) {
        const keys = Object.keys(schema);
        for (const key of keys)
          yield* typoProblems(key, keys, () => placeAt(contract, [...path, key], 'key'));
      }
    }
  },
};

function* typoProblems(key: string, siblings: readonly string[], locate: () => Location): Generator<Problem> {
  const meant = KEYWORDS.includes(key) ? undefined : closestTo(key, KEYWORDS);
  if (!meant || siblings.includes(meant)) return;
  const place = narrowTo(locate(), key);
  yield {
    ...place,
    message: l10n.t(
      'JSON Schema has no keyword "{0}", so it checks nothing. Did you mean "{1}"?',
      key,
      meant,
    ),
    fixes: () => [replaceFix(place, meant)],
  };
}
