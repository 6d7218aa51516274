import { expect, it } from 'vitest';
import { addRunTest, caseOfCall } from '../../../server/src/api/add-tests';
import { runSkill } from '../../../server/src/api/run';
import { formOf, inputFromForm } from '../../../server/src/api/run-form';
import { projectOf, skillFile, writeTree } from '../../support/skills';
import { registryOnDisk, resultsOf } from '../testing/support';

const PARAMETERS = `parameters:
  - { name: zip, type: string, required: true }
  - { name: count, type: integer, default: 1 }
  - { name: isGift, type: boolean }
  - { name: tags, type: array }`;

function open() {
  const registry = registryOnDisk({
    's/SKILL.md': skillFile('s', 'Does a thing.', PARAMETERS),
    's/main.sh': 'echo "$1"',
  });
  return projectOf(registry);
}

it('makes a field of each parameter, and reads each by its type', () => {
  const [skill] = open().skills;
  expect(formOf(skill)).toMatchObject([
    { name: 'zip', kind: 'text', isRequired: true },
    { name: 'count', kind: 'scalar', default: '1' },
    { name: 'isGift', choices: ['true', 'false'] },
    { name: 'tags', kind: 'structure' },
  ]);
  expect(inputFromForm(skill, { zip: '150', count: '', isGift: 'false', tags: '[1]' })).toEqual({
    zip: '150',
    isGift: false,
    tags: [1],
  });
  expect(() => inputFromForm(skill, { tags: '[1' })).toThrow('"tags" is not JSON');
});

it.each([
  { zip: '0150', count: '9007199254740993' },
  { zip: 'yes', count: 'many' },
])('saves %j as a test that passes', async (typed) => {
  const project = open();
  const [skill] = project.skills;
  const input = inputFromForm(skill, typed);
  const added = caseOfCall(input, await runSkill(project, skill, input));
  const change = addRunTest(project, skill, added);
  writeTree(skill.folder, { 'tests/skilltest.yaml': change.kind === 'create' ? change.text : '' });
  project.registry.refresh([skill.folder]);
  expect(await resultsOf(project.registry)).toMatchObject([{ status: 'passed' }]);
  expect(() => addRunTest(project, project.registry.skills[0], added)).toThrow('already a test');
});
