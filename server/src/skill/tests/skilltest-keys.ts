import * as l10n from '@vscode/l10n';
import type { Key } from '../../formats/keys';
import { queryKey } from './format';

export const MAX_TIMEOUT_SECONDS = 3600;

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

/** A script reports success by `success`, `code` or `status`. */
const RESULT_KEYS: readonly Key[] = [
  { name: 'success', meaning: () => l10n.t('Whether the call succeeded.'), types: ['boolean'] },
  { name: 'data', meaning: () => l10n.t('The data of the result.'), types: ['map'], refersTo: 'output' },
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

const QUERY = queryKey('query');

const EXPECT: Key = {
  name: 'expect',
  meaning: () => l10n.t('Who should take the request: a skill, "none" or "other". By default, this skill.'),
  types: ['text'],
  refersTo: 'expected-skill',
  example: 'none',
};

const ARGUMENTS: Key = {
  name: 'arguments',
  meaning: () => l10n.t('The arguments that the model should fill in.'),
  types: ['map'],
  refersTo: 'arguments',
  example: { city: 'Oslo' },
};

const HISTORY: Key = {
  name: 'history',
  meaning: () => l10n.t('Earlier turns of the conversation, oldest first.'),
  types: ['list'],
  keys: [
    { name: 'user', meaning: () => l10n.t('What the user said.'), types: ['text'] },
    { name: 'assistant', meaning: () => l10n.t('What the agent answered.'), types: ['text'] },
  ],
  example: [{ user: 'I am going to Oslo.' }, { assistant: 'Have a good trip!' }],
};

const NAME: Key = {
  name: 'name',
  meaning: () => l10n.t('The name of the case in test results.'),
  types: ['text'],
  example: 'known city',
};

const REASON: Key = {
  name: 'reason',
  meaning: () => l10n.t('Why the case is there. It changes nothing that is tested.'),
  types: ['text'],
  example: 'Once went to plan-trip',
};

const AUTHOR: Key = {
  name: 'author',
  meaning: () => l10n.t('Marks a case that a model wrote, or that was taken from real use.'),
  types: ['text'],
  suggestions: ['model', 'usage'],
  example: 'model',
};

const INPUT: Key = {
  name: 'input',
  meaning: () =>
    l10n.t(
      'The arguments that the skill is called with. They must meet its contract, unless the case has "refused".',
    ),
  types: ['map'],
  refersTo: 'arguments',
  example: { city: 'Oslo' },
};

const OUTPUT: Key = {
  name: 'output',
  meaning: () =>
    l10n.t(
      'A part of the printed result. Keys that are left out may hold anything, but a failure passes only if it is named here.',
    ),
  types: ['map'],
  keys: RESULT_KEYS,
  example: { success: true },
};

const REFUSED: Key = {
  name: 'refused',
  meaning: () =>
    l10n.t(
      'Expects the contract to refuse the input: true, or the name of the parameter at fault. No script starts.',
    ),
  types: ['boolean', 'text'],
  refersTo: 'parameter',
  example: 'city',
};

const ANSWER: Key = {
  name: 'answer',
  meaning: () =>
    l10n.t(
      'Has the model answer from the result, and a judge check that the answer is true to it. Give true, or further statements to grade.',
    ),
  types: ['list', 'text', 'boolean'],
  example: ['Gives the chance of rain in percent'],
};

const TIMEOUT: Key = {
  name: 'timeout',
  meaning: () => l10n.t('Seconds after which the script is stopped.'),
  types: ['number'],
  limits: () => l10n.t('At most {0}.', MAX_TIMEOUT_SECONDS),
  example: 5,
};

/** The sections of `tests/skilltest.yaml`, each with the keys of its cases. */
export const SECTIONS = [
  {
    name: 'routing',
    meaning: () => l10n.t('Requests, each with the skill that should take it among all skills.'),
    types: ['list'],
    keys: [QUERY, EXPECT, ARGUMENTS, HISTORY, NAME, REASON, AUTHOR],
    example: [{ query: 'Will it rain in Oslo?' }],
  },
  {
    name: 'run',
    meaning: () =>
      l10n.t('Calls of the entry script or the workflow, each with the result that it should give.'),
    types: ['list'],
    keys: [NAME, INPUT, OUTPUT, REFUSED, TIMEOUT, REASON],
    example: [{ name: 'known city', input: { city: 'Oslo' }, output: { success: true } }],
  },
  {
    name: 'e2e',
    meaning: () =>
      l10n.t('Requests for which a model picks the skill and its arguments, and the script then runs.'),
    types: ['list'],
    keys: [QUERY, ARGUMENTS, HISTORY, OUTPUT, ANSWER, TIMEOUT, NAME, REASON],
    example: [{ query: 'Will it rain in Oslo?', output: { success: true } }],
  },
] as const satisfies readonly Key[];
