import * as l10n from '@vscode/l10n';
import type { Key } from '../../formats/keys';
import { isJsonObject, nodeAt, stringOf, type DataNode } from '../../formats/node';
import { MAX_TIMEOUT_SECONDS, SKILLTEST_KEYS } from '../../skill/tests/skilltest';
import { contractOf } from '../parameters';
import { argumentsShape } from './arguments';
import { skillNamed, skillOffers } from './names';
import { listOf, mapOf, type Suggestion, type ShapeContext, type Shape } from './shape';

type Section = keyof typeof SKILLTEST_KEYS;
type CaseKey = (typeof SKILLTEST_KEYS)[Section][number];

const SECTIONS: Record<Section, Omit<Key, 'name'>> = {
  routing: {
    meaning: () => l10n.t('Requests, each with the skill that should take it among all skills.'),
    types: ['list'],
    example: [{ query: 'Will it rain in Oslo?' }],
  },
  run: {
    meaning: () =>
      l10n.t('Calls of the entry script or the workflow, each with the result that it should give.'),
    types: ['list'],
    example: [{ name: 'known city', input: { city: 'Oslo' }, output: { success: true } }],
  },
  e2e: {
    meaning: () =>
      l10n.t('Requests for which a model picks the skill and its arguments, and the script then runs.'),
    types: ['list'],
    example: [{ query: 'Will it rain in Oslo?', output: { success: true } }],
  },
};

const CASE_KEYS: Record<CaseKey, Omit<Key, 'name'>> = {
  query: {
    meaning: () => l10n.t('A request, as a user would type it.'),
    types: ['text'],
    isRequired: true,
    example: 'Will it rain in Oslo?',
  },
  expect: {
    meaning: () => l10n.t('Who should take the request: a skill, "none" or "other". By default, this skill.'),
    types: ['text'],
    example: 'none',
  },
  arguments: {
    meaning: () => l10n.t('The arguments that the model should fill in.'),
    types: ['map'],
    example: { city: 'Oslo' },
  },
  history: {
    meaning: () => l10n.t('Earlier turns of the conversation, oldest first.'),
    types: ['list'],
    keys: [
      { name: 'user', meaning: () => l10n.t('What the user said.'), types: ['text'] },
      { name: 'assistant', meaning: () => l10n.t('What the agent answered.'), types: ['text'] },
    ],
    example: [{ user: 'I am going to Oslo.' }, { assistant: 'Have a good trip!' }],
  },
  name: {
    meaning: () => l10n.t('The name of the case in test results.'),
    types: ['text'],
    example: 'known city',
  },
  reason: {
    meaning: () => l10n.t('Why the case is there. It changes nothing that is tested.'),
    types: ['text'],
    example: 'Once went to plan-trip',
  },
  author: {
    meaning: () => l10n.t('Marks a case that a model wrote.'),
    types: ['text'],
    suggestions: ['model'],
    example: 'model',
  },
  input: {
    meaning: () =>
      l10n.t(
        'The arguments that the skill is called with. They must meet its contract, unless the case has "refused".',
      ),
    types: ['map'],
    example: { city: 'Oslo' },
  },
  output: {
    meaning: () =>
      l10n.t(
        'A part of the printed result. Keys that are left out may hold anything, but a failure passes only if it is named here.',
      ),
    types: ['map'],
    example: { success: true },
  },
  refused: {
    meaning: () =>
      l10n.t(
        'Expects the contract to refuse the input: true, or the name of the parameter at fault. No script starts.',
      ),
    types: ['boolean', 'text'],
    example: 'city',
  },
  timeout: {
    meaning: () => l10n.t('Seconds after which the script is stopped.'),
    types: ['number'],
    limits: () => l10n.t('At most {0}.', MAX_TIMEOUT_SECONDS),
    example: 5,
  },
};

const MESSAGE: Key = { name: 'message', meaning: () => l10n.t('What happened, in words.'), types: ['text'] };

const ERROR_KEYS: readonly Key[] = [
  { name: 'code', meaning: () => l10n.t('The code of the error.'), types: ['text', 'number'] },
  MESSAGE,
  {
    name: 'retryable',
    meaning: () => l10n.t('Whether the same call may succeed later.'),
    types: ['boolean'],
  },
];

/** Of all three shapes of a result. */
const RESULT_KEYS: readonly Key[] = [
  { name: 'success', meaning: () => l10n.t('Whether the call succeeded.'), types: ['boolean'] },
  { name: 'data', meaning: () => l10n.t('The data of the result.'), types: ['map'] },
  { name: 'error', meaning: () => l10n.t('Why the call failed.'), types: ['map'], keys: ERROR_KEYS },
  {
    name: 'code',
    meaning: () => l10n.t('The code of the result; 0 and 200 to 299 are success.'),
    types: ['number'],
  },
  MESSAGE,
  {
    name: 'status',
    meaning: () => l10n.t('The status of the result, such as "ok" or "error".'),
    types: ['text'],
    suggestions: ['ok'],
  },
];

export function skilltestShape(setting: ShapeContext): Shape {
  const sections = Object.keys(SKILLTEST_KEYS) as Section[];
  return mapOf(
    sections.map((name) => ({ name, ...SECTIONS[name] })),
    Object.fromEntries(sections.map((name) => [name, () => listOf(caseShape(setting, name))])),
  );
}

function caseShape(setting: ShapeContext, section: Section): Shape {
  const parameters = (testCase: DataNode | undefined): Shape => {
    const expected = skillNamed(setting, stringOf(nodeAt(testCase, 'expect')));
    return argumentsShape(contractOf(expected ?? setting.skill, 'parameters'));
  };
  return mapOf(
    SKILLTEST_KEYS[section].map((name) => ({ name, ...CASE_KEYS[name] })),
    {
      expect: () => ({ offers: () => expectations(setting) }),
      arguments: parameters,
      input: parameters,
      refused: () => ({ offers: () => refusals(setting) }),
      output: () => mapOf(RESULT_KEYS, { data: () => argumentsShape(contractOf(setting.skill, 'output')) }),
    },
  );
}

function refusals({ skill }: ShapeContext): Suggestion[] {
  const properties = skill?.parameters?.properties;
  return [true, ...Object.keys(isJsonObject(properties) ? properties : {})].map((value) => ({
    value,
    kind: 'value',
  }));
}

function expectations(setting: ShapeContext): Suggestion[] {
  return [
    { value: 'none', kind: 'value', detail: l10n.t('No skill should take the request.') },
    { value: 'other', kind: 'value', detail: l10n.t('Any outcome will do but this skill.') },
    ...skillOffers({ ...setting, skill: undefined }),
  ];
}
