import * as l10n from '@vscode/l10n';
import type { Key } from '../../formats/keys';
import type { KeyDefinition } from './key';

const METADATA_KEYS: readonly Key[] = [
  {
    name: 'version',
    meaning: () => l10n.t('The semantic version of the skill, in a place that every host accepts.'),
    types: ['text'],
    example: '1.0.0',
  },
  {
    name: 'short-description',
    meaning: () => l10n.t('A short form of the description, which Codex shows in some of its listings.'),
    types: ['text'],
    example: 'Fill in PDF forms',
  },
  {
    name: 'openclaw',
    meaning: () => l10n.t('What OpenClaw needs before it loads the skill: systems, programs and variables.'),
    types: ['map'],
    example: { requires: { bins: ['jq'] } },
  },
];

/** The six keys of the Agent Skills standard. */
export const STANDARD_KEYS: readonly KeyDefinition[] = [
  {
    name: 'name',
    meaning: () => l10n.t('The name by which the model and the user call this skill.'),
    types: ['text'],
    limits: () =>
      l10n.t(
        '1 to 64 lowercase letters, digits and single inner hyphens, the same as the folder. An agent of your own may use any style.',
      ),
    maxLength: 64,
    isRequired: true,
    example: 'fill-pdf-form',
  },
  {
    name: 'description',
    meaning: () =>
      l10n.t('What the skill does and when to use it. The model picks a skill by its name and this text.'),
    types: ['text'],
    limits: () => l10n.t('1 to 1,024 characters; 80 to 150 tokens route best. Say early when to use it.'),
    maxLength: 1024,
    isRequired: true,
    example: 'Fills in PDF forms. Use when the user has a form to complete.',
  },
  {
    name: 'license',
    meaning: () => l10n.t('The name of the licence, or of a licence file in the skill.'),
    types: ['text'],
    suggestions: ['MIT', 'Apache-2.0', 'BSD-3-Clause', 'CC-BY-4.0', 'Proprietary'],
    example: 'MIT',
  },
  {
    name: 'compatibility',
    meaning: () => l10n.t('What the skill needs from its environment, such as programs or network access.'),
    types: ['text'],
    limits: () => l10n.t('1 to 500 characters.'),
    maxLength: 500,
    example: 'Needs git and Python 3.11',
  },
  {
    name: 'metadata',
    meaning: () => l10n.t('Keys of your own. The standard allows them only here.'),
    types: ['map'],
    limits: () => l10n.t('The standard wants text for every value, so quote numbers.'),
    keys: METADATA_KEYS,
    example: { author: 'docs-team', version: '1.0.0' },
  },
  {
    name: 'allowed-tools',
    meaning: () => l10n.t('Tools that the agent may use without asking while the skill is active.'),
    types: ['text', 'list'],
    suggestions: ['Read', 'Grep', 'Glob', 'Edit', 'Write', 'Bash', 'WebFetch', 'WebSearch'],
    limits: () =>
      l10n.t('The standard wants names separated by spaces. Claude Code also takes commas or a list.'),
    example: 'Read Grep Bash(git log:*)',
  },
];
