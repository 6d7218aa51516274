import { expect, it } from 'vitest';
import { openProject } from '../../../server/src/api/project';
import { listSuites } from '../../../server/src/api/suites';
import { listTests } from '../../../server/src/api/tests';
import { folderOf, skillFile } from '../../support/skills';

const copyIn = (folder, query) => ({
  [`${folder}/tea/SKILL.md`]: skillFile('tea', 'Brews tea. Use when asked for a cup.'),
  [`${folder}/tea/evals/evals.json`]: JSON.stringify({ evals: [{ prompt: 'Brew', expectations: ['Warm'] }] }),
  [`${folder}/tea/tests/skilltest.yaml`]: JSON.stringify({
    routing: [{ query: 'A cup' }, { query }],
    run: [{ name: 'runs' }],
  }),
});

it('lists what a mirror repeats once, unless the mirror is tested alone', async () => {
  const cwd = folderOf({ ...copyIn('skills', 'A pot'), ...copyIn('.claude/skills', 'A mug') });
  const namesIn = (...paths) =>
    listTests(openProject(paths, { cwd }))
      .cases.map(({ name }) => name)
      .sort();
  expect(namesIn()).toEqual(['A cup', 'A mug', 'A pot', 'Brew', 'runs', 'runs']);
  expect(namesIn('.claude/skills/tea')).toEqual(['A cup', 'A mug', 'Brew', 'runs']);
  expect((await listSuites(openProject([], { cwd }))).map(({ cases }) => cases).sort()).toEqual([2, 4]);
});
