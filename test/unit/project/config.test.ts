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
    report: ({ span, message = 'unknown' }) => faults.push([text.slice(span.start, span.end), message]),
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
  ['[hosts]', '[hosts]', 'must be a map'],
  ['hosts: [kodex]', 'kodex', 'unknown'],
  ['hosts: { codex: true }', '{ codex: true }', 'must be text'],
  ['exclude: [[drafts]]', '[drafts]', 'must be text'],
  ['rules: [body-size]', '[body-size]', 'must be a map'],
  ['rules: { body-size: 2 }', '2', 'unknown'],
  ['skills: plan-bed', 'plan-bed', 'must be a map'],
  ['limits: { bodyLines: 0 }', '0', 'at least 1'],
  ['limits: { bodyLine: 40 }', 'bodyLine', 'unknown'],
  ['acceptedOverlaps: [[plan-bed]]', '[plan-bed]', 'two or more'],
])('%j is reported, and keeps the default', (text, place, message) => {
  expect(faultsIn(text)).toEqual([[place, expect.stringContaining(message)]]);
  expect({ ...readConfig(sourceOf(text)), document: undefined }).toEqual(DEFAULT_CONFIG);
});

test.each(CONFIG.keys)('the example of $name is valid', ({ name, example }) => {
  expect(example).toBeDefined();
  expect(faultsIn(JSON.stringify({ [name]: example }))).toEqual([]);
});
