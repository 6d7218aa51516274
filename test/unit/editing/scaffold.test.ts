import { describe, expect, it } from 'vitest';
import { placesForSkill } from '../../../server/src/editing/scaffold/places';
import { scaffold } from '../../../server/src/editing/scaffold/scaffold';
import { Checker } from '../../../server/src/rules/checker';
import { casesOf } from '../../../server/src/project/tests/find';
import { runCases } from '../../../server/src/testing/run';
import { hasPython } from '../../support/python';
import { folderOf, registryAt, registryOf, ROOT, skillFile } from '../../support/skills';
import { OTHERS } from './fixture';

const PLAN = {
  name: 'book-table',
  description: 'Books a table: any restaurant, #1 or not. Use when asked for a dinner reservation.',
  query: 'Get me a dinner reservation: "tonight"',
};
const TEA = skillFile('tea', 'Brews loose tea. Use when asked for a cup.');

function created(folder, plan, existing = {}) {
  const changes = scaffold(registryOf(existing), `${ROOT}/${folder}`, plan);
  return {
    ...existing,
    ...Object.fromEntries(changes.map(({ path, text }) => [path.slice(ROOT.length + 1), text])),
  };
}

function findingsIn(files) {
  const registry = registryOf(files);
  return registry.skills
    .flatMap((skill) => new Checker(registry).checkSkill(skill))
    .map(({ message }) => message);
}

async function statusesIn(files) {
  const path = folderOf(files);
  const registry = registryAt(path);
  const cases = casesOf(registry, registry.named(PLAN.name)[0]);
  const { results } = await runCases(registry, cases, { scripts: {} });
  return results.map((result) => `${result.case.kind} ${result.status}`);
}

describe.each(['skills', '.agents/skills', '.claude/skills'])('a new skill in %s', (folder) => {
  it.each([
    ['instruction', ['routing passed']],
    ['executable', ['routing passed', 'run passed']],
    ['composite', ['routing passed', 'run passed']],
  ])('is a sound %s skill whose tests pass', async (shape, statuses) => {
    const files = created(folder, { ...PLAN, shape });
    expect(registryOf(files).named(PLAN.name)[0]).toMatchObject({ shape, description: PLAN.description });
    expect(findingsIn(files)).toEqual([]);
    expect(await statusesIn(files)).toEqual(statuses);
  });
});

it('writes a Python script that passes its test', async ({ skip }) => {
  skip(!hasPython(), 'Python is not installed');
  const files = created('skills', { ...PLAN, shape: 'executable', script: 'python' });
  expect(await statusesIn(files)).toEqual(['routing passed', 'run passed']);
});

it.each([PLAN.name, 'example-mail'])('flags the placeholder that %s gets for a description', (name) => {
  expect(
    findingsIn(created('skills', { name, shape: 'instruction' }, { 'skills/tea/SKILL.md': TEA })),
  ).toEqual([expect.stringContaining('is a placeholder')]);
});

it.each([
  ['instruction', []],
  ['executable', ['run passed']],
])('makes up no request for an %s skill', async (shape, statuses) => {
  const files = created('skills', { ...PLAN, shape, query: ' ' });
  expect(findingsIn(files)).toEqual([]);
  expect(await statusesIn(files)).toEqual(statuses);
});

it.each([3, 4, 5, 6])('keeps %i hyphens in a description from ending the frontmatter', (count) => {
  const description = `Books a table ${'-'.repeat(count)} "anywhere". Use when asked for a reservation.`;
  const files = created('.claude/skills', { ...PLAN, shape: 'instruction', description });
  expect(registryOf(files).skills[0].description).toBe(description);
  expect(findingsIn(files)).toEqual([]);
});

it("keeps to the standard's keys and names in a plugin", () => {
  const plugin = { '.claude-plugin/plugin.json': '{"name": "dining"}' };
  const [skill] = registryOf(created('skills', { ...PLAN, shape: 'executable' }, plugin)).skills;
  expect([...skill.fields.keys()]).toEqual(['name', 'description']);
  expect(skill.shape).toBe('executable');
  expect(() => created('skills', { name: 'Book_Table', shape: 'executable' }, plugin)).toThrow('lowercase');
});

it('hands chosen steps what they require', () => {
  const files = created('skills', { ...PLAN, shape: 'composite', steps: ['get-forecast'] }, OTHERS);
  expect(files['skills/book-table/workflow.yaml']).toBe(
    'steps:\n  - id: get-forecast\n    skill: get-forecast\n    with:\n      city: ${input.city}\n',
  );
  expect(findingsIn(files)).toEqual(findingsIn(OTHERS));
});

it('overwrites nothing', () => {
  expect(() =>
    created('skills', { ...PLAN, shape: 'instruction' }, { 'skills/book-table/a.txt': '' }),
  ).toThrow('already exists');
  expect(() => created('skills', { name: 'pack-bag', shape: 'instruction' }, OTHERS)).toThrow(
    'Another skill',
  );
});

it('proposes the folders in use, or else the usual ones', () => {
  expect(placesForSkill(registryOf(OTHERS))).toEqual([{ folder: ROOT, skills: 2 }]);
  expect(placesForSkill(registryOf({ 'README.md': '' }))[0]).toEqual({ folder: `${ROOT}/skills`, skills: 0 });
});
