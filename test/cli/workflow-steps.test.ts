import fs from 'node:fs';
import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { folderOf, skillFile } from '../support/skills';

const ID = '1234567890123456789';

const project = () =>
  folderOf({
    'find/SKILL.md': skillFile('find', 'Finds an order.'),
    'find/main.js': 'console.log(process.argv[2])',
    'ship/SKILL.md': skillFile('ship', 'Ships an order.', 'parameters: [{ name: id, type: string }]'),
    'ship/main.js': 'console.log("{}")',
    'flow/SKILL.md': skillFile('flow', 'Finds and ships.'),
    'flow/workflow.yaml': `steps:
  - { id: one, skill: find, with: { id: '\${input.id}' } }
  - { id: two, skill: ship, with: { id: '\${one.data.id}' } }`,
    'flow/tests/skilltest.yaml': `run: [{ name: by number, input: { id: ${ID} } }]`,
  });

it('marks a refused step in the terminal and in the report', async () => {
  const folder = project();
  const { exitCode, stdout } = await skilldesk(folder, ['test', '--html', 'report.html']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /Step "two \(ship\)" failed.*\n.*✓ step one \(find\).*\n.*✗ step two \(ship\): no script ran/,
  );
  expect(fs.readFileSync(`${folder}/report.html`, 'utf8')).toMatch(
    /<details open><summary><span class="mark failed"[^>]*>✗<\/span> two \(ship\)/,
  );
});

it('prints a large number in JSON with every digit', async () => {
  const { stdout } = await skilldesk(project(), ['test', '--format', 'json']);
  // The input of the case, and that of each step.
  expect(stdout.match(new RegExp(`"id": ${ID}\n`, 'g'))).toHaveLength(3);
});
