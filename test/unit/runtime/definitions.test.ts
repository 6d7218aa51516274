import { expect, it } from 'vitest';
import { registryOf, ROOT, skillFile } from '../../support/skills';
import { check } from '../rules/support';

const tool = {
  name: 'get_rate',
  description: 'Gives an exchange rate. Use when asked to convert money.',
  parameters: { type: 'object' },
};
const definition = JSON.stringify({ ...tool, usage: 'The user names two currencies.' });
const page = skillFile('s', 'Does a thing.');

it.each([
  ['rate.json', 'rate.py'],
  ['app/skills/rate.json', 'app/skills/rate.js'],
  ['skills/money/rate.json', 'skills/money/rate.sh'],
  ['app/rate/skill.json', 'app/rate/main.py'],
  ['app/rate/rate.json', 'app/rate/rate.py'],
])('finds %s with %s', (file, script) => {
  expect(registryOf({ [file]: definition, [script]: '' }).skills).toMatchObject([
    { name: 'get_rate', file: `${ROOT}/${file}`, entryScript: `${ROOT}/${script}` },
  ]);
});

it('leaves other JSON alone', () => {
  const files = {
    'tool.json': JSON.stringify(tool),
    'package.json': definition,
    'skills/index.json': JSON.stringify({ name: 'all', skills: [tool] }),
    'skills/s/SKILL.md': page,
    'skills/s/sample.json': definition,
  };
  expect(registryOf(files).skills).toMatchObject([{ name: 's' }]);
});

it('takes src/main.py for an entry only with a call method or a contract', () => {
  const shapeWith = (code) => registryOf({ 's/SKILL.md': page, 's/src/main.py': code }).skills[0].shape;
  expect(shapeWith('print(1)')).toBe('instruction');
  expect(shapeWith('class A:\n    def call(self, params, context): pass')).toBe('executable');
});

it.each([
  [{}, []],
  [{ retries: 2, cache: 60, limits: [{ concurrency: 4 }, { rate: '5/s' }] }, []],
  [{ fallback: 'absent' }, ['missing-skill']],
  [{ fallback: 'get_rate' }, ['invalid-policy']],
  [{ retries: 'two' }, ['invalid-policy']],
  [{ cache: 'yes' }, ['invalid-policy']],
  [{ limits: { concurency: 1 } }, ['invalid-policy']],
])('checks a definition with %j', (keys, rules) => {
  const findings = check({ 'skills/rate.json': JSON.stringify({ ...JSON.parse(definition), ...keys }) });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
