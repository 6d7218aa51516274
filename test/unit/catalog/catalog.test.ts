import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../../server/src/hosts/ids';
import { catalogOf, defaultHost, renderListing } from '../../../server/src/catalog/catalog';
import { viewOf } from '../../../server/src/catalog/view';
import { catalogOfFolders } from '../../../server/src/catalog/folder-catalog';
import { installationsOf, troublesOf } from '../../../server/src/catalog/installations';
import { Registry } from '../../../server/src/project/registry';
import { userRoots } from '../../../server/src/project/roots';
import { MemoryWorkspace } from '../../../server/src/base/memory';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const skillsIn = (...folders) =>
  Object.fromEntries(
    folders.map((folder) => [`${folder}/SKILL.md`, skillFile(folder.split('/').at(-1), `In ${folder}.`)]),
  );

function withHome(files) {
  const rooted = Object.entries(files).map(([file, text]) => [
    file.replace(/^(~\/)?/, (home) => (home ? '/home/' : `${ROOT}/`)),
    text,
  ]);
  const workspace = new MemoryWorkspace(Object.fromEntries(rooted));
  return Registry.load(workspace, [
    { path: ROOT, boundary: ROOT, scope: 'project' },
    ...userRoots(workspace, '/home'),
  ]);
}

function fates(files, host, folder = ROOT) {
  const registry = registryOf(files);
  const { skills, dropped } = viewOf(registry, catalogOfFolders(registry, host, [folder], {}));
  return Object.fromEntries([
    ...skills.map(({ name }) => [name, 'loaded']),
    ...dropped.map(({ name, cause }) => [name, cause]),
  ]);
}

describe('where a skill lies', () => {
  test('in a project, a host sees its own folders only', () => {
    const files = skillsIn(
      '.claude/skills/a',
      '.claude/skills/x/b',
      '.agents/skills/c',
      'skills/d',
      'app/.claude/skills/e',
    );
    const other = 'other-folder';
    expect(fates(files, 'claude-code')).toEqual({
      a: 'loaded',
      b: 'too-deep',
      c: other,
      d: other,
      e: 'subproject',
    });
    expect(fates(files, 'codex')).toEqual({ a: other, b: other, c: 'loaded', d: other, e: other });
    expect(new Set(Object.values(fates(files, 'spec')))).toEqual(new Set(['loaded']));
  });

  test("a plain folder of skills stands for the host's folder", () => {
    const files = skillsIn('mine/a', 'mine/x/b', 'mine/.c', 'mine/plugin/skills/d');
    const [deep, loaded] = ['too-deep', 'loaded'];
    expect(fates(files, 'claude-code', `${ROOT}/mine`)).toEqual({
      a: loaded,
      b: deep,
      '.c': loaded,
      d: loaded,
    });
    expect(fates(files, 'codex', `${ROOT}/mine`)).toEqual({
      a: loaded,
      b: loaded,
      '.c': 'hidden-folder',
      d: loaded,
    });
    expect(fates(files, 'claude-code').b).toBe(loaded);
  });

  test('Codex hides a skill whose settings forbid implicit use', () => {
    const files = {
      ...skillsIn('a', 'b'),
      'a/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    };
    expect(catalogOf(registryOf(files), 'codex').entries.map(({ name }) => name)).toEqual(['b']);
  });
});

describe('namesakes', () => {
  const registry = withHome(
    skillsIn(
      '.claude/skills/a',
      '~/.claude/skills/a',
      '.gemini/skills/a',
      '.agents/skills/a',
      '~/.agents/skills/a',
    ),
  );

  test.each([
    ['claude-code', ['In ~/.claude/skills/a.']],
    ['gemini-cli', ['In .agents/skills/a.']],
    ['codex', ['In .agents/skills/a.', 'In ~/.agents/skills/a.']],
  ])('%s lists %j', (host, descriptions) => {
    expect(catalogOf(registry, host).entries.map(({ description }) => description)).toEqual(descriptions);
  });

  test("Claude Code's built-in skills give way and free their share, but two not to a project", () => {
    const builtInOf = (registry) => catalogOf(registry, 'claude-code').budget.builtIn;
    const registry = withHome(
      skillsIn(
        '.claude/skills/code-review',
        '.claude/skills/claude-api',
        '~/.claude/skills/workflow-authoring',
      ),
    );
    expect(catalogOf(registry, 'claude-code').entries.map(({ name }) => name)).toEqual([
      'workflow-authoring',
      'code-review',
    ]);
    expect([builtInOf(registryOf({})), builtInOf(registry)]).toEqual([6317, 4988]);
    expect(troublesOf(registry, registry.named('claude-api')[0]).shadowed).toEqual([
      'Claude Code hides this skill from its model: a built-in skill of that name takes its place.',
    ]);
  });

  test('the loser is told who wins', () => {
    expect(troublesOf(registry, registry.ownerOf(`${ROOT}/.gemini/skills/a`)).shadowed).toEqual([
      'Gemini CLI ignores this skill: .agents/skills/a/SKILL.md is also named "a", and wins.',
    ]);
  });

  test('a source folder and an installed copy do not compete', () => {
    const copies = registryOf(skillsIn('skills/a', '.claude/skills/a'));
    expect(copies.skills.flatMap((skill) => troublesOf(copies, skill).shadowed)).toEqual([]);
  });
});

describe('budgets', () => {
  const sized = (sizes) =>
    registryOf(
      Object.fromEntries(sizes.map((size, at) => [`s${at}/SKILL.md`, skillFile(`s${at}`, 'x'.repeat(size))])),
    );

  test('Claude Code keeps each description that still fits beside its built-in skills', () => {
    const { entries, overflow, budget } = catalogOf(sized([1000, 1000, 100]), 'claude-code');
    expect(
      renderListing('claude-code', entries)
        .split('\n')
        .map((line) => line.length),
    ).toEqual([1006, 4, 106]);
    expect(overflow.map(({ name }) => name)).toEqual(['s1']);
    expect(budget).toMatchObject({ limit: 8000, needed: 2121 });
    expect(catalogOf(sized([1000, 1000, 100]), 'claude-code', { contextTokens: 1e6 }).overflow).toEqual([]);
  });

  test('Codex lists names and paths, and leaves out those that do not fit', () => {
    const { entries, overflow } = catalogOf(sized([900, 900, 900]), 'codex', { contextTokens: 6400 });
    expect(renderListing('codex', entries)).toMatch(
      /skills\n- s0: \(file: r0\/s0\/SKILL.md\)\n- s1: [^\n]*$/,
    );
    expect(overflow).toMatchObject([{ name: 's2', loss: 'entry' }]);
  });
});

test.each([
  ['codex', 'Tags #tea posts.', '', 'Tags #tea posts.'],
  ['gemini-cli', 'Tags #tea posts.', 'Tags', ' #tea posts.'],
  ['claude-code', 'Brews --- fast.', 'Brews', ' --- fast.'],
  ['claude-code', `${'x'.repeat(1535)}yz`, `${'x'.repeat(1535)}…`, 'yz'],
  ['opencode', '>\n  Brews tea.', 'Brews tea.\n', ''],
])('the view marks what %s does not send, case %#', (host, description, listed, cut) => {
  const registry = registryOf({ 'tea/SKILL.md': skillFile('tea', description) });
  expect(viewOf(registry, catalogOf(registry, host)).skills).toMatchObject([{ listed, cut }]);
});

test('an own agent is shown usage and examples, less the one under test', () => {
  const more = 'usage: [For a hot drink]\nexamples: [{query: Make oolong}, {query: Make coffee, use: false}]';
  const registry = registryOf({ 'tea/SKILL.md': skillFile('tea', 'Brews tea.', more) });
  expect([defaultHost(registry), defaultHost(registryOf(skillsIn('a')))]).toEqual(['custom', 'spec']);
  expect(renderListing('custom', catalogOf(registry, 'custom').entries, 'Make oolong')).toBe(
    '- tea: Brews tea.\n  Use when: For a hot drink\n  Does not fit: Make coffee',
  );
});

test('after any edits the catalogs equal those of a fresh scan', () => {
  const folders = [
    'skills/a',
    'skills/b',
    'skills/c',
    '.claude/skills/a',
    '.agents/skills/b',
    '~/.claude/skills/a',
  ];
  const name = fc.constantFrom('a', 'A', 'b', 'my_tool');
  const more = fc.constantFrom('', 'usage: [Now]', 'metadata: none', 'disable-model-invocation: true');
  const edit = fc.tuple(
    fc.nat(folders.length - 1),
    name,
    fc.constantFrom('Short.', 'long '.repeat(250), ''),
    more,
  );
  const everything = (registry) => ({
    host: defaultHost(registry),
    whole: HOST_IDS.map((host) => viewOf(registry, catalogOf(registry, host))),
    parts: installationsOf(registry).map((part) =>
      HOST_IDS.map((host) => viewOf(registry, part.catalog(host))),
    ),
  });
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const registry = withHome(skillsIn(...folders));
    for (const [position, ...written] of edits) {
      everything(registry);
      const { file } = registry.skills[position];
      registry.workspace.write(file, skillFile(...written));
      registry.edited(file);
    }
    expect(everything(registry)).toEqual(everything(Registry.load(registry.workspace, registry.roots)));
  });
  fc.assert(property, { numRuns: 60 });
});
