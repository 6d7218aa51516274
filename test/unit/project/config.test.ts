import { expect, test } from 'vitest';
import { sourceFrom } from '../../../server/src/base/source';
import { parseData } from '../../../server/src/formats/parse';
import { CONFIG, DEFAULT_CONFIG, readConfig } from '../../../server/src/project/config';

const sourceOf = (text) => sourceFrom('/project/skilldesk.yaml', text);

function faultsIn(text) {
  const source = sourceOf(text);
  const faults = [];
  CONFIG.read(parseData(source).root, {
    source,
    knownKeys: { 'map-by-rule': ['body-size', 'description-overlap'] },
    report: ({ kind, span }) => faults.push(`${kind} ${text.slice(span.start, span.end)}`),
  });
  return faults;
}

test('reads every key', () => {
  const text = `hosts: codex
exclude: [drafts/, 2.10]
rules: { body-size: error }
skills: { plan-bed: { rules: { body-size: off } } }
limits: { bodyLines: 40 }
acceptedOverlaps: [[plan-bed, sow-seed]]
`;
  expect(faultsIn(text)).toEqual([]);
  expect(readConfig(sourceOf(text))).toMatchObject({
    hosts: ['codex'],
    exclude: ['drafts/', '2.10'],
    rules: new Map([['body-size', 'error']]),
    skills: new Map([['plan-bed', { rules: new Map([['body-size', 'off']]) }]]),
    limits: { bodyLines: 40, bodyTokens: 5000 },
    acceptedOverlaps: [['plan-bed', 'sow-seed']],
  });
});

test.each([
  ['[hosts]', 'type [hosts]'],
  ['hosts: [kodex]', 'unknown kodex'],
  ['hosts: { codex: true }', 'type { codex: true }'],
  ['exclude: [[drafts]]', 'type [drafts]'],
  ['rules: [body-size]', 'type [body-size]'],
  ['rules: { body-size: 2 }', 'unknown 2'],
  ['skills: plan-bed', 'type plan-bed'],
  ['limits: { bodyLines: 0 }', 'invalid 0'],
  ['limits: { bodyLine: 40 }', 'unknown bodyLine'],
  ['acceptedOverlaps: [[plan-bed]]', 'invalid [plan-bed]'],
])('%j is reported, and keeps the default', (text, fault) => {
  expect(faultsIn(text)).toEqual([fault]);
  expect({ ...readConfig(sourceOf(text)), document: undefined }).toEqual(DEFAULT_CONFIG);
});

test.each(CONFIG.keys)('the example of $name is valid', ({ name, example }) => {
  expect(example).toBeDefined();
  expect(faultsIn(JSON.stringify({ [name]: example }))).toEqual([]);
});
