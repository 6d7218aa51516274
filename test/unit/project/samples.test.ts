import { expect, test } from 'vitest';
import { check } from '../../../server/src/api/check';
import { openProject } from '../../../server/src/api/project';
import { folderOf, registryOf, ROOT, skillFile } from '../../support/skills';

const skillAt = (folder, name = folder.split('/').at(-1), description = 'Plans a bed. Use when sowing.') => ({
  [`${folder}/SKILL.md`]: skillFile(name, description),
});
const REAL = skillAt('skills/plan-bed');
const foldersOf = (skills) => skills.map(({ folder }) => folder.slice(ROOT.length + 1));

test.each([
  'tests/fixtures/broken',
  'tools/lint/testdata/a/skills/b',
  'test/__fixtures__/app/.claude/skills/a',
  'tests/a',
  'spec/support/a',
  'examples/a',
  'docs/templates/basic',
  'skills/plan-bed/assets/sample',
  'skills/plan-bed/evals/files/a',
  'skills/archive/a',
  '_deprecated/skills/a',
  'skills/plan-bed-workspace/skill-snapshot',
  'skills/plan-bed-workspace/old/plan-bed',
  'skills/plan-bed-workspace/snapshot-v1',
  '.claude/skills/a-workspace/iteration-1/eval-0/with_skill/outputs/b',
])('%s is a sample', (folder) => {
  const registry = registryOf({ ...REAL, ...skillAt(folder) });
  expect(foldersOf(registry.skills)).toEqual(['skills/plan-bed']);
  expect(foldersOf(registry.samples)).toEqual([folder]);
});

test.each([
  'skills/examples',
  'skills/test',
  'skills/fixtures',
  'skills/template',
  'skills/template-x',
  'test',
  'skills/test/run-units',
  'plugins/examples/skills/a',
  'skills/plan-bed/test',
  '.agents/skills/a/examples/b',
  'skills/archive',
  'plugins/archive/skills/a',
  '.agents/skills/archive/a',
  'skills/google-workspace',
  'skills/google-workspace/sheet-snapshot',
  'skills/google-workspace/google',
  'skills/google-workspace/baseline-audit',
  'skills/google-workspace/snapshot-drive',
  'sow-workspace/skills/sow',
])('%s is a skill', (folder) => {
  expect(foldersOf(registryOf({ ...REAL, ...skillAt(folder) }).skills)).toContain(folder);
});

test.each([
  ['a project of nothing else', {}],
  ['one category among others', skillAt('garden/plan-bed')],
  ['included', { ...REAL, 'skilldesk.yaml': 'include: [examples/]\n' }],
  ['shipped', { ...REAL, '.claude-plugin/plugin.json': '{"name": "p", "skills": ["./examples/"]}' }],
])('examples are skills when they are %s', (_, files) => {
  expect(foldersOf(registryOf({ ...files, ...skillAt('examples/a') }).skills)).toContain('examples/a');
});

test.each([
  ['skills/deprecated/a', '.codex-plugin/plugin.json', {}, true],
  ['skills/deprecated/a', '.claude-plugin/plugin.json', {}, false],
  ['archive/a', '.codex-plugin/plugin.json', {}, false],
  [
    'all/archive/skills/a',
    '.claude-plugin/marketplace.json',
    { metadata: { pluginRoot: './all' }, plugins: [{ name: 'archive', source: 'archive' }] },
    true,
  ],
])('%s is a skill only if %s delivers it', (folder, manifest, more, isSkill) => {
  const files = { ...REAL, ...skillAt(folder), [manifest]: JSON.stringify({ name: 'p', ...more }) };
  expect(foldersOf(registryOf(files).skills).includes(folder)).toBe(isSkill);
});

test('a template has blanks and is called one', () => {
  const registry = registryOf({
    ...skillAt('template', 'some-skill', 'Replace with what it does.'),
    ...skillAt('skills/skill-template', '"{{name}}"'),
    ...skillAt('docs/example-skill', 'my-skill'),
    ...skillAt('skills/unfinished', '"{{name}}"'),
  });
  expect(foldersOf(registry.skills)).toEqual(['skills/unfinished']);
});

test.each(['my-example', 'your-starter-kit', 'sample-here'])('%s is a real skill', (name) => {
  expect(registryOf({ ...REAL, ...skillAt(`skills/${name}`) }).samples).toEqual([]);
});

test.each([
  ['docs/skill.md', '', false],
  ['docs/concepts/skill.md', '', false],
  ['site/public/skill.md', 'name: our-api\n', false],
  ['docs/skills/sow/skill.md', '', true],
  ['sow/skill.md', '', true],
])('%s with %j is a skill, closed or open: %s', (file, name, isSkill) => {
  const registry = registryOf({ ...REAL, [file]: `---\n${name}description: What a skill is.\n---\n` });
  const path = `${ROOT}/${file}`;
  expect(registry.ownerOf(path) !== undefined).toBe(isSkill);
  registry.prefer([path]);
  expect(registry.ownerOf(path) !== undefined).toBe(isSkill);
});

test("a stub inside a skill is a sample in a host's folder too", () => {
  const registry = registryOf({
    ...skillAt('.agents/skills/a'),
    '.agents/skills/a/assets/b/SKILL.md': '# Title\n',
  });
  expect(foldersOf(registry.samples)).toEqual(['.agents/skills/a/assets/b']);
});

test("a fixture's manifest is left out with it", () => {
  const registry = registryOf({ ...REAL, 'tests/fixtures/p/.claude-plugin/plugin.json': '{' });
  expect(registry.manifestPaths).toEqual([]);
});

test('a sample is a skill while it is open', () => {
  const registry = registryOf({ ...REAL, ...skillAt('tests/a') });
  const file = `${ROOT}/tests/a/SKILL.md`;
  expect(registry.ownerOf(file)).toBeUndefined();
  registry.prefer([file]);
  expect(registry.ownerOf(file)?.name).toBe('a');
  registry.prefer([]);
  expect(registry.ownerOf(file)).toBeUndefined();
});

test.each([
  [[], 1, 1],
  [['tests'], 1, 0],
  [['tests/fixtures'], 1, 0],
  [['tests/fixtures/a/SKILL.md'], 1, 0],
  [['.', 'tests/fixtures/a'], 2, 0],
])('checking %j counts %i and leaves out %i', async (paths, skills, leftOut) => {
  const cwd = folderOf({ ...REAL, ...skillAt('tests/fixtures/a') });
  const result = await check(openProject(paths, { cwd }));
  expect([result.skills, result.leftOut.length]).toEqual([skills, leftOut]);
});
