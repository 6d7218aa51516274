import { describe, expect, test } from 'vitest';
import { describeCommands } from '../../../server/src/api/skills';
import { MemoryWorkspace } from '../../../server/src/base/memory';
import { OverlayWorkspace } from '../../../server/src/base/overlay';
import { catalogOf } from '../../../server/src/catalog/catalog';
import { viewOf } from '../../../server/src/catalog/view';
import { launcher } from '../../../server/src/engines/agents/claude-code';
import { copiesFor } from '../../../server/src/engines/agents/copy';
import { estimateRouter } from '../../../server/src/engines/routing/estimate';
import { Registry } from '../../../server/src/project/registry';
import { registryOf, ROOT, skillFile } from '../../support/skills';
import { labelsAt } from '../editing/fixture';
import { check, marksOf } from '../rules/support';

const CLAUDE = '.claude-plugin/plugin.json';
const json = (value) => JSON.stringify(value);
const TRIM = 'Trims a hedge to shape. Use when the user asks to cut back a hedge.';
const garden = {
  [CLAUDE]: json({ name: 'garden' }),
  'skills/hedge/SKILL.md': skillFile('hedge', TRIM),
  'commands/water.md': '---\ndescription: Waters the tomato beds.\n---\n',
};
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]));
const listed = (registry, host) => viewOf(registry, catalogOf(registry, host)).skills;

describe('listings', () => {
  const everywhere = {
    ...garden,
    '.codex-plugin/plugin.json': json({ name: 'yard' }),
    'gemini-extension.json': json({ name: 'plot', version: '1.0.0' }),
    'skills/lawn/mow/SKILL.md': skillFile('mow', 'Mows the lawn. Use when the grass is long.'),
  };

  test.each([
    ['claude-code', ['skill garden hedge garden:hedge', 'command garden water garden:water']],
    [
      'codex',
      [
        'skill yard hedge yard:hedge',
        'skill yard mow yard:mow',
        'command yard source-command-water yard:source-command-water',
      ],
    ],
    ['gemini-cli', ['skill plot hedge hedge']],
  ])('%s names what its own manifest ships', (host, expected) => {
    const rows = listed(registryOf(everywhere), host);
    expect(rows.map(({ kind, plugin, name, listedAs }) => [kind, plugin, name, listedAs].join(' '))).toEqual(
      expected,
    );
  });

  test('a skill targets the hosts whose manifests ship it', () => {
    const targets = (registry) => registry.skills.map((skill) => registry.targetsOf(skill));
    expect(targets(registryOf(everywhere))).toEqual([['claude-code', 'codex', 'gemini-cli'], ['codex']]);
    expect(targets(registryOf(under('.claude/skills/garden', garden)))).toEqual([['claude-code']]);
  });

  test('two plugins share no budget, name or overlap', () => {
    const long = (name) => ({
      [`skills/${name}/SKILL.md`]: skillFile(name, `${TRIM} ${'Also box and yew. '.repeat(50)}`),
    });
    const apart = {
      ...under('a', { [CLAUDE]: json({ name: 'a' }), ...long('hedge') }),
      ...under('b', { [CLAUDE]: json({ name: 'b' }), ...long('shrub') }),
    };
    const together = { [CLAUDE]: json({ name: 'a' }), ...long('hedge'), ...long('shrub') };
    for (const rule of ['listing-budget', 'description-overlap']) {
      expect(marksOf(rule, apart)).toEqual([]);
      expect(marksOf(rule, together)).not.toEqual([]);
    }
    expect(catalogOf(registryOf(apart), 'claude-code')).toMatchObject({ overflow: [], listingCount: 2 });
  });

  test('follows unsaved edits to a manifest and a command', () => {
    const overlay = new OverlayWorkspace(new MemoryWorkspace(under(ROOT, garden)));
    const registry = Registry.load(overlay, [{ path: ROOT, boundary: ROOT, scope: 'project' }]);
    const lines = () => listed(registry, 'claude-code').map((row) => `${row.listedAs} ${row.listed}`);
    expect(lines()).toContain('garden:water Waters the tomato beds.');
    for (const [file, text] of [
      [CLAUDE, json({ name: 'park' })],
      ['commands/water.md', '---\ndescription: Soaks.\n---\n'],
    ]) {
      overlay.open(`${ROOT}/${file}`, text);
      registry.edited(`${ROOT}/${file}`);
    }
    expect(lines()).toEqual([`park:hedge ${TRIM}`, 'park:water Soaks.']);
  });

  test('the tree has each command once', () => {
    expect(describeCommands({ registry: registryOf(everywhere) })).toMatchObject([
      { name: 'water', kind: 'command', plugins: ['garden'] },
    ]);
  });
});

describe('routing', () => {
  test.each([undefined, 'claude-code'])('a request can go to a command on %s', async (host) => {
    const { decision } = await estimateRouter().route(registryOf(garden), {
      query: 'water the tomato beds',
      host,
    });
    expect(decision).toMatchObject({ kind: 'skill', name: 'water' });
  });

  test('a skill that a marketplace leaves out can still be routed to', () => {
    const marketplace = {
      name: 'town',
      owner: { name: 'Town' },
      plugins: [{ name: 'garden', source: './a' }],
    };
    const registry = registryOf({
      ...under('a', garden),
      '.claude-plugin/marketplace.json': json(marketplace),
      'skills/mow/SKILL.md': skillFile('mow', 'Mows the lawn.'),
    });
    expect(listed(registry, 'claude-code').map(({ listedAs }) => listedAs)).toContain('mow');
  });

  test('plugin:name tells namesakes apart', () => {
    const registry = registryOf({
      ...under('a', garden),
      ...under('b', { ...garden, [CLAUDE]: json({ name: 'park' }) }),
    });
    expect(registry.named('park:hedge').map(({ folder }) => folder)).toEqual([`${ROOT}/b/skills/hedge`]);
    expect(registry.named('wood:hedge')).toEqual([]);
  });

  test('Claude Code gets a plugin as a plugin, without its hooks', () => {
    const registry = registryOf({ ...garden, [CLAUDE]: json({ name: 'garden', hooks: { Stop: [] } }) });
    const { args, files, copies } = copiesFor(registry, 'claude-code', launcher);
    expect(args).toEqual(['--plugin-dir', 'plugins/0']);
    expect(copies.map(({ names, file }) => [names, file])).toEqual([
      [['garden:hedge'], 'plugins/0/skills/hedge/SKILL.md'],
      [['garden:water'], 'plugins/0/commands/water.md'],
    ]);
    expect(JSON.parse(files[`plugins/0/${CLAUDE}`])).toEqual({
      name: 'garden',
      commands: { water: { source: './commands/water.md' } },
    });
  });
});

describe('rules', () => {
  test('a call is reported only when it plainly names a missing member of a known plugin', () => {
    const body = [
      'Run /garden:mow, then Skill(garden:rake) and the `garden:weed` skill.',
      'These exist: /garden:hedge, /garden:water and subagent_type: "garden:digger".',
      'Not calls: garden:label, /other:mow, /garden:*, /garden:step-<n>, /garden:step-NAME, https://x.test/garden:mow',
    ].join('\n');
    const files = {
      ...garden,
      'skills/hedge/SKILL.md': skillFile('hedge', TRIM, '', body),
      'agents/dig.md': '---\nname: digger\nskills: hedge, garden:hedge, other:x, garden:sow, prune\n---\n',
    };
    expect(marksOf('missing-plugin-member', files)).toEqual(
      ['garden:sow', 'prune', 'garden:mow'].map((name) => `warning ${name}`),
    );
    const { related } = check(files).find(({ text }) => text === 'garden:mow');
    expect(related.map(({ source, span }) => source.text.slice(span.start, span.end))).toEqual([
      'garden:rake',
      'garden:weed',
    ]);
  });

  test("other hosts' manifests are checked by their own rules", () => {
    const files = {
      '.codex-plugin/plugin.json': json({ name: 'yard', version: '1.0.0', skills: ['more', './gone'] }),
      '.agents/plugins/marketplace.json': json({
        name: 'town',
        plugins: [{ name: 'court', source: { source: 'local', path: './' } }],
      }),
      'gemini-extension.json': json({ name: 'My Plot', version: '2.0.0' }),
    };
    expect(marksOf('plugin-path', files)).toEqual(['warning more', 'error ./gone']);
    expect(marksOf('invalid-plugin', files)).toEqual(['error court', 'error My Plot']);
    expect(marksOf('plugin-version-mismatch', files)).toEqual(['warning 2.0.0']);
  });

  test.each(['', '[]', 'null', '{"name": "a",}', '{"name": "a", "skills": [1]}'])(
    '%j is an error',
    (text) => {
      expect(check({ ...garden, [CLAUDE]: text }).map(({ severity, file }) => `${severity} ${file}`)).toEqual(
        [`error ${CLAUDE}`],
      );
    },
  );
});

test('a manifest completes its keys and its paths', () => {
  expect(labelsAt({ [CLAUDE]: '{"name": "a", "‸"}' })).toContain('commands');
  expect(labelsAt({ ...garden, [CLAUDE]: '{"name": "a", "skills": ["./sk‸"]}' })).toContain('skills/');
  expect(labelsAt({ '.claude-plugin/marketplace.json': '{"plugins": [{"‸"}]}' })).toContain('source');
});

describe('hooks, servers and context files', () => {
  const hooks = (command) => json({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

  test.each(['hooks/hooks.json', '.mcp.json', 'config/more.json'])('%s must parse', (file) => {
    const manifest = { [CLAUDE]: json({ name: 'garden', hooks: './config/more.json' }) };
    expect(marksOf('json-syntax', { ...garden, ...manifest, [file]: '{"a": 1,}' })).toEqual(['error ,']);
    expect(
      marksOf('json-syntax', { 'skills/hedge/SKILL.md': skillFile('hedge', TRIM), [file]: '{,' }),
    ).toEqual([]);
  });

  test.each([
    ['bash "${CLAUDE_PLUGIN_ROOT}/hooks/rake.sh" --all', ['warning hooks/rake.sh']],
    ['"$CLAUDE_PLUGIN_ROOT"/hooks/rake.py', ['warning hooks/rake.py']],
    ['${CLAUDE_PLUGIN_ROOT}/hooks/sweep.sh > ${CLAUDE_PLUGIN_ROOT}/log.json', []],
    ['node ${CLAUDE_PLUGIN_ROOT}/dist/rake.js', []],
    ['[ -f ${CLAUDE_PLUGIN_ROOT}/own.sh ] && ${CLAUDE_PLUGIN_ROOT}/own.sh', []],
    ['${CLAUDE_PROJECT_DIR}/rake.sh', []],
  ])('the hook %s gives %j', (command, expected) => {
    const files = { ...garden, 'hooks/sweep.sh': 'true\n', 'hooks/hooks.json': hooks(command) };
    expect(marksOf('plugin-path', under('plugins/garden', files))).toEqual(expected);
  });

  test.each([
    ['.mcp.json', 'CLAUDE_PLUGIN_ROOT'],
    [CLAUDE, 'CLAUDE_PLUGIN_ROOT'],
    ['gemini-extension.json', 'extensionPath'],
  ])("a server's script in %s must exist", (file, variable) => {
    const mcpServers = { soil: { command: 'node', args: [`\${${variable}}/soil.js`] } };
    const files = { ...garden, [file]: json({ name: 'garden', version: '1.0.0', mcpServers }) };
    expect(marksOf('plugin-path', files)).toEqual(['warning soil.js']);
    expect(marksOf('plugin-path', { ...files, 'soil.js': '' })).toEqual([]);
  });

  test('a context file must exist, and loses only itself', () => {
    const manifest = { name: 'plot', version: '1.0.0', contextFileName: ['PLOT.md', 'GONE.md'] };
    const files = { ...garden, 'gemini-extension.json': json(manifest), 'PLOT.md': 'Dig.\n' };
    expect(marksOf('plugin-path', files)).toEqual(['error GONE.md']);
    expect(listed(registryOf(files), 'gemini-cli')).toMatchObject([{ plugin: 'plot', name: 'hedge' }]);
  });
});
