import fs from 'node:fs';
import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { DEPOT } from '../support/depot';
import { folderOf } from '../support/skills';

it.skipIf(process.platform === 'win32')('fails check and test on a skill that cannot be read', async () => {
  const folder = folderOf(DEPOT);
  fs.symlinkSync('nowhere', `${folder}/skills/gone`);
  const checked = await skilldesk(folder, ['check']);
  expect(checked.stdout).toContain('skills/gone:1:1 error unreadable-file');
  expect(checked.exitCode).toBe(1);
  const tested = await skilldesk(folder, ['test', '--kind', 'routing', '--html', 'report.html']);
  expect(tested.stdout).toContain('This link leads nowhere');
  expect(tested.exitCode).toBe(2);
  expect((await skilldesk(folder, ['check', 'skills/parcels'])).exitCode).toBe(0);
});

it.each(['evals/weigh_box/eval_set.json', 'evals/weigh_box'])('takes %s for its skill', async (path) => {
  const folder = folderOf({ ...DEPOT, 'evals/weigh_box/eval_set.json': '[{"query": "Kilograms"' });
  const checked = await skilldesk(folder, ['check', path]);
  expect(checked.stdout).toMatch(/evals\/weigh_box\/eval_set.json:1:\d+ warning invalid-test/);
  const listed = await skilldesk(folder, ['test', path, '--list', '--format', 'json']);
  expect(JSON.parse(listed.stdout).cases.map(({ skill }) => skill)).toEqual(['weigh_box', 'weigh_box']);
});
