import * as l10n from '@vscode/l10n';
import type { Key } from '../../formats/keys';
import { pathShape } from './names';
import { choiceOf, listOf, mapOf, type ShapeContext, type Shape } from './shape';

// The test formats of other tools.

const PROMPT: Key = {
  name: 'prompt',
  meaning: () => l10n.t('A request, as a user would type it.'),
  types: ['text'],
  isRequired: true,
  example: 'Will it rain in Oslo?',
};

const SUBJECT: Omit<Key, 'name'> = {
  meaning: () => l10n.t('The skill that this file tests.'),
  types: ['text'],
  example: 'get-forecast',
};

const CHECKS: Omit<Key, 'name'> = {
  meaning: () => l10n.t('Statements about the answer. A judge model grades each one.'),
  types: ['list'],
  example: ['Gives the chance of rain in percent'],
};

const EVAL_KEYS: readonly Key[] = [
  { name: 'id', meaning: () => l10n.t('The number of the case.'), types: ['number'], example: 1 },
  PROMPT,
  {
    name: 'expected_output',
    meaning: () => l10n.t('What a good answer looks like, in prose.'),
    types: ['text'],
    example: 'A short forecast for Oslo',
  },
  {
    name: 'files',
    meaning: () => l10n.t('Files that the model may read for this case, relative to the skill.'),
    types: ['list'],
    example: ['evals/files/trip.txt'],
  },
  { name: 'expectations', ...CHECKS },
  { name: 'assertions', ...CHECKS },
];

const WEIGHED_PROMPT_KEYS: readonly Key[] = [
  PROMPT,
  {
    name: 'reason',
    meaning: () => l10n.t('Why the request should or should not reach the skill.'),
    types: ['text'],
  },
  {
    name: 'confidence',
    meaning: () => l10n.t('How sure the label is. A "medium" case weighs half.'),
    types: ['text'],
    values: ['high', 'medium'],
    default: 'high',
  },
];

export function triggerSetShape(): Shape {
  const shouldTrigger: Key = {
    name: 'should_trigger',
    meaning: () => l10n.t('Whether this request should reach the skill.'),
    types: ['boolean'],
    isRequired: true,
    example: true,
  };
  return listOf(mapOf([{ ...PROMPT, name: 'query' }, shouldTrigger]));
}

export function evalsShape(setting: ShapeContext): Shape {
  const { skill } = setting;
  const cases = listOf(mapOf(EVAL_KEYS, { files: () => listOf(skill ? pathShape(setting, skill) : {}) }));
  const evals: Key = {
    name: 'evals',
    meaning: () => l10n.t('Requests that a model answers with the skill loaded.'),
    types: ['list'],
    isRequired: true,
  };
  return mapOf([{ name: 'skill_name', ...SUBJECT }, evals], {
    skill_name: () => ownName(setting),
    evals: () => cases,
  });
}

export function triggerTestsShape(setting: ShapeContext): Shape {
  const prompts = { types: ['list'], keys: WEIGHED_PROMPT_KEYS } as const;
  return mapOf(
    [
      { name: 'skill', ...SUBJECT },
      {
        name: 'should_trigger_prompts',
        meaning: () => l10n.t('Requests that should reach the skill.'),
        ...prompts,
      },
      {
        name: 'should_not_trigger_prompts',
        meaning: () => l10n.t('Requests that should not reach the skill.'),
        ...prompts,
      },
    ],
    { skill: () => ownName(setting) },
  );
}

function ownName({ skill }: ShapeContext): Shape {
  return choiceOf(skill ? [skill.name] : []);
}
