import { expect, test } from 'vitest';
import { registryOf, ROOT, skillFile } from '../../support/skills';
import { check } from '../rules/support';
import { allCases } from './support';

const ORDERS = skillFile('orders', 'Tracks an order. Use when a parcel is late.');
const SKILLS = {
  'skills/orders/SKILL.md': ORDERS,
  'skills/pay/SKILL.md': skillFile('pay', 'Takes payment.'),
};
const prompt = 'Where is my parcel';

function cases(files) {
  return allCases(registryOf({ ...SKILLS, ...files }));
}

test.each([
  { prompt, judge: [{ check: 'Names the carrier', weight: 1 }] },
  { prompt, marks: [{ criterion: 'Names the carrier' }] },
  { prompt, judge: 'a-model', scoring: ['Names the carrier'] },
  { initial_prompt: prompt, success_criteria: [{ description: 'Names the carrier', weight: 2 }] },
])('%j is one eval', (value) => {
  expect(cases({ 'skills/orders/evals/late.json': JSON.stringify(value) })).toMatchObject([
    { kind: 'eval', prompt, expectations: ['Names the carrier'] },
  ]);
});

test('checks of commands are not left to a judge', () => {
  const text = `initial_prompt: ${prompt}\nsuccess_criteria:\n  - {description: It builds, command: make}\n`;
  expect(cases({ 'tests/tasks/orders/late.yaml': text })).toMatchObject([
    { kind: 'eval', skill: 'orders', needs: 'a prepared workspace' },
  ]);
});

test("a runner's settings are no case", () => {
  const text = 'prompt: "${row.text}"\ncriteria:\n  - {skill: orders, expected_skill: "${row.skill}"}\n';
  expect(cases({ 'tests/activation/run.yaml': text })).toEqual([]);
});

test('a case is listed once, for the skill and not its preview', () => {
  const found = cases({
    'preview/orders/SKILL.md': skillFile('orders', 'Finds parcels.'),
    'tests/activation/orders.jsonl': `${JSON.stringify({ prompt, expected_skill: 'orders' })}\n`,
  });
  expect(found.map(({ skillFile }) => skillFile)).toEqual([`${ROOT}/skills/orders/SKILL.md`]);
});

test('cases that expect no skill are routed among what the plugin ships', () => {
  const found = cases({
    '.claude-plugin/plugin.json': '{"name": "shop"}',
    '.claude/skills/chores/SKILL.md': skillFile('chores', 'Tidies the repository.'),
    'tests/activation/negative.jsonl': `${JSON.stringify({ prompt, expected_skill: '' })}\n`,
  });
  expect(found).toMatchObject([{ skill: 'orders', expect: { kind: 'none' } }]);
});

test.each([
  ['skills/orders/evals/late', `${prompt}\n`],
  ['evals/late', `# Late\r\n\r\n## User prompt\r\n\r\n${prompt}\r\n\r\n## Expected\r\n\r\nThe carrier.\r\n`],
])('%s holds a task and its criteria', (folder, task) => {
  const criteria = JSON.stringify({ checklist: [{ name: 'Carrier', description: 'Names the carrier' }] });
  expect(cases({ [`${folder}/task.md`]: task, [`${folder}/criteria.json`]: criteria })).toMatchObject([
    { kind: 'eval', name: 'late', prompt, expectations: ['Names the carrier'] },
  ]);
});

test.each(['skills/orders/evals', 'evals', 'evals/orders'])('a template in %s is no case', (folder) => {
  const named = (name) =>
    cases({
      [`${folder}/${name}/task.md`]: prompt,
      [`${folder}/${name}/criteria.json`]: '["Names the carrier"]',
      [`${folder}/${name}.json`]: JSON.stringify([{ prompt, expected_skill: 'orders' }]),
    });
  expect(named('late')).toHaveLength(2);
  expect(named('_template')).toEqual([]);
});

test('unclear files of one shape make one finding, and each stays a broken case', () => {
  const files = Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [`skills/orders/evals/${name}.json`, JSON.stringify({ prompt, goal: 3 })]),
  );
  const findings = check({ ...SKILLS, ...files }).filter(({ rule }) => rule === 'invalid-test');
  expect(findings.map(({ related }) => related.length)).toEqual([2]);
  expect(cases(files).map(({ kind }) => kind)).toEqual(['broken', 'broken', 'broken']);
});
