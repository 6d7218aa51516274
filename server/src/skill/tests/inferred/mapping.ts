import * as l10n from '@vscode/l10n';
import { nodeAt } from '../../../formats/node';
import { choice, object, oneOrMore, refine, text, type ValueOf } from '../../../formats/readers';

/** One entry of `tests` in `skilldesk.yaml`: how to read files whose keys do not speak for themselves. */
export const FIELD_MAPPING = refine(
  object({
    files: {
      ...oneOrMore(text()),
      meaning: () => l10n.t('The test files, as patterns in the syntax of .gitignore.'),
      isRequired: true,
      example: 'qa/*.csv',
    },
    query: { ...text(), meaning: () => l10n.t('The key or column that holds the request.'), example: 'said' },
    expect: {
      ...text(),
      meaning: () =>
        l10n.t(
          'The key or column that says whether the skill should take the request, or which skill should.',
        ),
      example: 'verdict',
    },
    positive: {
      ...oneOrMore(text()),
      meaning: () => l10n.t('The values which mean that the skill should take the request.'),
      example: ['ours'],
    },
    negative: {
      ...oneOrMore(text()),
      meaning: () => l10n.t('The values which mean that the skill should not take the request.'),
      example: ['theirs'],
    },
    default: {
      ...choice(['positive', 'negative']),
      meaning: () => l10n.t('What a case expects if it does not say.'),
      example: 'positive',
    },
    skill: {
      ...text('skill'),
      meaning: () => l10n.t('The skill under test, or the key or column that names it.'),
      example: 'get-forecast',
    },
    checks: {
      ...text(),
      meaning: () =>
        l10n.t('The key or column that holds statements about the answer, for a judge model to grade.'),
      example: 'must_say',
    },
  }),
  (node) => nodeAt(node, 'files') !== undefined,
  () => l10n.t('This mapping has no "files", so it applies to nothing. Add the path of a test file.'),
);

export type FieldMapping = ValueOf<typeof FIELD_MAPPING>;
