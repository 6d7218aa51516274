import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { Checker } from '../../../server/src/rules/checker';
import { casesOf } from '../../../server/src/project/tests/find';
import { registryOf, skillFile } from '../../support/skills';

const root = path.join(import.meta.dirname, '../../..');
const readJson = (file) => parse(fs.readFileSync(path.join(root, file), 'utf8'));
const snippets = readJson('package.json').contributes.snippets.flatMap((file) =>
  Object.values(readJson(file.path)),
);

/** As the editor inserts it in a folder named `demo`, with every default accepted. */
function expand({ body }) {
  const values = { 0: '' };
  return `${body.join('\n')}\n`
    .replace(/\$\{TM_DIRECTORY[^}]*\}/, 'demo')
    .replace(
      /\$\{(\d):([^}]*)\}|\$\{(\d)\|([^,]*),[^}]*\}/g,
      (_, stop, text, choice, first) => (values[stop ?? choice] = text ?? first),
    )
    .replace(/\$(\d)/g, (_, stop) => values[stop])
    .replaceAll('\\$', '$');
}

const DESCRIPTION = 'Gives a forecast. Use when asked about rain.';
const contract = (name) => `parameters: [{ name: ${name}, type: string, description: The ${name} }]`;
const skill = (more = '', body = undefined) => ({
  'demo/SKILL.md': skillFile('demo', DESCRIPTION, more, body),
});
const script = { ...skill(contract('city')), 'demo/main.js': '' };
const workflow = (text) => ({
  ...skill(contract('text')),
  'first-skill/SKILL.md': skillFile('first-skill', 'Reads a page. Use when given a link.', contract('text')),
  'second-skill/SKILL.md': skillFile(
    'second-skill',
    'Shortens prose. Use when asked for a summary.',
    contract('text'),
  ),
  'demo/workflow.yaml': text,
});
const inSection = (section) => (text) => ({ ...script, 'demo/tests/skilltest.yaml': `${section}:\n${text}` });

const projects = {
  'skill-description': (text) => ({ 'demo/SKILL.md': `---\nname: demo\n${text}---\n\nSteps.\n` }),
  'skill-parameters-block': (text) => skill('', text),
  'skill-manifest': (text) => ({ 'demo/manifest.json': text }),
  'skill-workflow': workflow,
  'skill-step': (text) => workflow(`steps:\n${text}`),
  'skilldesk-config': (text) => ({ ...skill(), 'skilldesk.yaml': text }),
  'skill-tests': (text) => ({ ...skill(), 'demo/tests/skilltest.yaml': text }),
  'skill-test-routing': inSection('routing'),
  'skill-test-history': inSection('routing'),
  'skill-test-run': inSection('run'),
  'skill-test-e2e': inSection('e2e'),
  'skill-triggers': (text) => ({ ...skill(), 'demo/evals/eval_set.json': text }),
  'skill-evals': (text) => ({ ...skill(), 'demo/evals/evals.json': text }),
};

it.each(snippets)('$prefix gives a project with no finding', (snippet) => {
  const text = expand(snippet);
  const files =
    projects[snippet.prefix]?.(text) ?? (snippet.isFileTemplate ? { 'demo/SKILL.md': text } : skill(text));
  const registry = registryOf(files);
  const checker = new Checker(registry);
  const [demo] = registry.named('demo');
  expect(checker.checkAll([demo]).map(({ message }) => message)).toEqual([]);
  if (/test|trigger|eval|example/.test(snippet.prefix)) expect(casesOf(registry, demo)).not.toEqual([]);
  if (/param/.test(snippet.prefix)) expect(demo.parameters.properties).toHaveProperty('city');
});

it('offers snippets only in our files, and under our prefix where file patterns are ignored', () => {
  expect(
    snippets.filter(({ include, scope, prefix }) => !include || !scope || !prefix.startsWith('skill')),
  ).toEqual([]);
});
