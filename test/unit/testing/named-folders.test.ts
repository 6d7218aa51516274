import { expect, it } from 'vitest';
import { registryOf, skillFile } from '../../support/skills';
import { allCases } from './support';

const skills = (...names) =>
  Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skillFile(name, 'Helps a shopper.')]));

function casesIn(files) {
  return allCases(registryOf({ ...skills('gift-wrap', 'track-late-parcel'), ...files }));
}

const summaryOf = (files) => casesIn(files).map(({ skill, kind }) => `${skill} ${kind}`);
const ASK = 'triggerPrompt: Where is my parcel\nassertions:\n';
const CASE = `${ASK}  - type: judge\n    prompt: Gives a date.\n`;
const ROUTING = '{"input": "Where is my parcel", "expected": "trigger"}\n';

it.each([
  'track-late-parcel-evals/one.yml',
  'qa/track-late-parcel-evals/abroad/by-sea/one.yml',
  'qa/yaml/track_late_parcel_tests/one.yaml',
  'qa/evals-track-late-parcel/gift-wrap.yml',
  'qa/track-late-parcel-evals/damage-report.yml',
  'skills/track-late-parcel-evals/one.yml',
  'skills/track-late-parcel/track-late-parcel-evals/one.yml',
  'skills/track-late-parcel/references/evals/one.yml',
])('finds the case in %s', (file) => {
  expect(casesIn({ [file]: CASE })).toMatchObject([
    {
      skill: 'track-late-parcel',
      kind: 'eval',
      prompt: 'Where is my parcel',
      expectations: ['Gives a date.'],
    },
  ]);
});

it.each(['qa/checkout-tests/one.yml', 'skills/gift-wrap/references/tests/one.yml'])(
  'leaves %s alone',
  (file) => {
    expect(summaryOf({ [file]: CASE })).toEqual([]);
  },
);

it.each([
  [false, { kind: 'skill', name: 'gift-wrap' }],
  [true, { kind: 'other' }],
])('reads an assertion that a skill was called, with negate: %s', (negate, expected) => {
  const text = `${ASK}  - {type: skillWasCalled, negate: ${negate}, skillNames: [gift-wrap]}\n`;
  expect(casesIn({ 'gift-wrap-evals/one.yml': text })).toMatchObject([
    { skill: 'gift-wrap', expect: expected },
  ]);
});

it.each([
  ['tlp', [], 'track-late-parcel routing'],
  ['tlp', ['tie-long-parcel'], 'evals broken'],
  ['gw', ['gw-ribbon'], 'gift-wrap routing'],
  ['gw', [], 'evals broken'],
])('a file named by the initials %s, beside %j, gives %s', (initials, others, expected) => {
  expect(summaryOf({ ...skills(...others), [`evals/${initials}-triggers.jsonl`]: ROUTING })).toEqual([
    expected,
  ]);
});
