import * as l10n from '@vscode/l10n';
import { lengthIn } from '../../hosts/profile';
import { entriesOf, stringOf } from '../../formats/node';
import { skillPlus } from '../example';
import { labelsOf } from '../consequence';
import type { Rule } from '../rule';
import { unknownWord } from '../spelling';
import { keyedDocuments } from './keys';

/** A value that a host does not know leaves the default in force, which is just what these ask for. */
const MEANS_DEFAULT = /^(?:inherit(?:ed)?|default|auto|inline|main|current|shared|none)$/i;

export const invalidValue: Rule = {
  id: 'invalid-value',
  severity: 'warning',
  summary: 'A key has a value that its host does not accept.',
  explanation: `Keys such as \`effort\`, \`context\` and \`shell\` take one of a few words, and the standard limits
\`compatibility\` to 500 characters. Only keys that a target host reads are checked. A word that asks for the
default, such as \`inherit\`, does no harm and is left alone.`,
  examples: [{ bad: skillPlus('effort: hihg'), good: skillPlus('effort: high') }],
  *check({ skill, hosts }) {
    for (const { document, known } of keyedDocuments(skill)) {
      for (const { key, value } of entriesOf(document.root)) {
        const { values, maxLength = Infinity, isRequired, hosts: readers = [] } = known.get(key) ?? {};
        const targeted = readers.filter((host) => hosts.includes(host));
        const text = stringOf(value);
        // The name and the description have rules of their own.
        if (!text || isRequired || targeted.length === 0) continue;
        const place = { source: document.source, span: value.span };
        if (values && !values.includes(text) && !MEANS_DEFAULT.test(text)) {
          yield unknownWord(place, text, values, {
            wrong: l10n.t('"{0}" is not a value of "{1}" in {2}.', text, key, labelsOf(targeted)),
            remedy: l10n.t('Use one of: {0}.', values.join(', ')),
          });
        }
        const length = text.length > maxLength ? lengthIn('code-points', text.trim()) : 0;
        if (length > maxLength) {
          yield {
            ...place,
            message: l10n.t(
              '"{0}" has {1} characters and the standard allows {2}, so validators reject the skill. Shorten it.',
              key,
              length,
              maxLength,
            ),
          };
        }
      }
    }
  },
};
