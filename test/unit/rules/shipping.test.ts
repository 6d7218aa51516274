import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import type { MemoryWorkspace } from '../../../server/src/base/memory';
import { Checker } from '../../../server/src/rules/checker';
import { folderOf, registryAt, registryOf, ROOT, skillFile } from '../../support/skills';
import { applyFix, check, described, DESCRIPTION, FILE, sound } from './support';

const marks = (rule: string, files, options?) =>
  check(files, options)
    .filter((finding) => finding.rule === rule)
    .map(({ severity, text }) => `${severity} ${text}`);
const fixed = (rule: string, files) =>
  applyFix(
    files,
    check(files)
      .filter((finding) => finding.rule === rule)[0]
      .fixes()[0],
  );
const fence = (command: string) => `\`\`\`sh\n${command}\n\`\`\`\n`;
const skillIn = (folder: string, body: string, ...lines: string[]) => ({
  [`${folder}plan-bed/SKILL.md`]: sound(...lines) + body,
  [`${folder}plan-bed/scripts/sow.py`]: 'print(1)\n',
});
const plugin = (body: string, at = '') => ({
  [`${at}.claude-plugin/plugin.json`]: '{"name": "garden"}',
  ...skillIn(`${at}skills/`, body),
});
const TOKEN = ['ghp', 'k3Jq8ZpL0vXr7TnB2mWc9YhD4sFg6AeU1oIx'].join('_');

describe('broken-link', () => {
  const files = (link: string) => ({
    [FILE]: `${sound()}Read \`references/a.md\`.`,
    'plan-bed/references/a.md': 'Then [b](b.md).',
    'plan-bed/references/b.md': `See ${link}, and [a](a.md).`,
    'plan-bed/references/unlinked.md': '[x](gone.md)',
  });
  test.each([
    ['[x](gone.md#top)', ['warning gone.md']],
    ['[x](A.md)', ['warning A.md']],
    ['[x](references/a.md)', []],
    ['`[x](gone.md)`', []],
    ['[x](/docs/page.md) ![x](shot.png)', []],
  ])('%s', (link, expected) => expect(marks('broken-link', files(link))).toEqual(expected));
});

describe('install-path', () => {
  test.each([
    ['~/.claude/skills/plan-bed/scripts/sow.py', 'warning'],
    ['$HOME/.codex/skills/plan-bed/scripts/sow.py', 'warning'],
    ['skills/plan-bed/scripts/sow.py', 'warning'],
    ['/home/mara/beds.csv', 'warning'],
    ['C:\\Users\\mara\\beds.csv', 'warning'],
    ['${CLAUDE_PLUGIN_ROOT}/skills/plan-bed/scripts/sow.py', undefined],
    ['~/.claude/skills/plan-bed/state.json', undefined],
    ['/home/user/beds.csv', undefined],
  ])('%s in a plugin', (path, level) => {
    expect(marks('install-path', plugin(fence(`python3 ${path}`)))).toEqual(
      level ? [`${level} ${path}`] : [],
    );
  });

  test('offers the path from the skill', () => {
    const files = fixed('install-path', plugin(fence('python3 ~/.claude/skills/plan-bed/scripts/sow.py')));
    expect(files).toEqual(plugin(fence('python3 ${CLAUDE_SKILL_DIR}/scripts/sow.py')));
  });

  test("offers it for a path into the author's home too", () => {
    const files = fixed(
      'broken-reference',
      skillIn('', fence('python3 /home/mara/code/plan-bed/scripts/sow.py')),
    );
    expect(files).toEqual(skillIn('', fence('python3 scripts/sow.py')));
  });

  test('a shared file must lie in what is installed', () => {
    const shared = { 'shared/soil.md': 'Loam.' };
    const link = (depth: number) => `[soil](${'../'.repeat(depth)}shared/soil.md)`;
    const levels = (files) =>
      marks('install-path', { ...shared, ...files }).map((mark) => mark.split(' ')[0]);
    expect(levels(plugin(link(2)))).toEqual([]);
    expect(levels(plugin(link(3), 'garden/'))).toEqual(['warning']);
    expect(levels(skillIn('skills/', link(2)))).toEqual(['info']);
    expect(levels(skillIn('.claude/skills/', link(3)))).toEqual([]);
  });
});

describe('unfilled-variable', () => {
  const run = (variable: string) => fence(`python3 ${variable}/scripts/sow.py`);
  const count = (files) => marks('unfilled-variable', files).length;
  test('depends on the host, the plugin and the spelling', () => {
    expect(count(skillIn('.claude/skills/', run('${CLAUDE_SKILL_DIR}')))).toBe(0);
    expect(count(skillIn('.codex/skills/', run('${CLAUDE_SKILL_DIR}')))).toBe(1);
    expect(count(skillIn('.claude/skills/', run('${CLAUDE_PLUGIN_ROOT}')))).toBe(1);
    expect(count(skillIn('.claude/skills/', run('${CLAUDE_PLUGIN_ROOT}/skills/plan-bed')))).toBe(1);
    expect(count(plugin(run('${CLAUDE_PLUGIN_ROOT}/skills/plan-bed')))).toBe(0);
    expect(count(plugin(run('$CLAUDE_PLUGIN_ROOT/skills/plan-bed')))).toBe(1);
    expect(count(plugin(run('${CLAUDE_SKILL_DIR:-.}')))).toBe(1);
    expect(count(plugin(`\`SKILL_DIR\` is this folder.\n${run('$SKILL_DIR')}`))).toBe(0);
  });
  test('nothing is filled in a reference file or a hook', () => {
    const reference = { 'skills/plan-bed/references/a.md': run('${CLAUDE_SKILL_DIR}') };
    expect(count({ ...plugin('See [a](references/a.md).'), ...reference })).toBe(1);
    const hook =
      'hooks: { Stop: [{ hooks: [{ type: command, command: "${CLAUDE_SKILL_DIR}/scripts/sow.py" }] }] }';
    expect(count(skillIn('.claude/skills/', '', hook))).toBe(1);
  });
});

describe.skipIf(process.platform === 'win32')('script-cannot-start', () => {
  test.each([
    ['scripts/a.sh 2', 'a.sh', '#!/bin/sh\n', 0o644, /not executable/],
    ['"${CLAUDE_SKILL_DIR}/scripts/a.sh" 2', 'a.sh', '#!/bin/sh\n', 0o644, /not executable/],
    ['./scripts/a.py', 'a.py', 'print(1)\n', 0o755, /does not start with/],
    ['./scripts/a.py', 'a.py', '#!/usr/bin/env python3\r\n', 0o755, /interpreter is not found/],
    ['bash scripts/a.sh', 'a.sh', 'cd ..\r\nls\r\n', 0o644, /Windows line ends/],
    ['python3 scripts/a.py', 'a.py', '#!/usr/bin/env python3\r\n', 0o644, /^$/],
    ['bash \\\n  scripts/a.sh', 'a.sh', '#!/bin/sh\n', 0o644, /^$/],
    ['scripts/a.sh 2', 'a.sh', '#!/bin/sh\n', 0o755, /^$/],
  ])('%j with %s as %j', (command, name, text, mode, expected) => {
    const folder = folderOf({ [FILE]: sound() + fence(command), [`plan-bed/scripts/${name}`]: text });
    fs.chmodSync(`${folder}/plan-bed/scripts/${name}`, mode);
    const findings = new Checker(registryAt(folder)).checkAll();
    expect(findings.map(({ message }) => message).join()).toMatch(expected);
  });
});

describe('undeclared-import', () => {
  test.each([
    ['a.py', 'import os, numpy as np\n', {}, ['info numpy']],
    ['a.py', 'from PIL import Image\n', { 'requirements.txt': 'pillow>=10\n' }, []],
    ['a.py', '# /// script\n# dependencies = ["numpy"]\n# ///\nimport numpy\n', {}, []],
    ['a.py', 'try:\n    import numpy\nexcept ImportError:\n    pass\n', {}, []],
    ['a.py', '"""Use:\nimport numpy\n"""\nimport soil\n', { 'plan-bed/scripts/soil.py': '' }, []],
    ['a.mjs', "import fs from 'fs';\nimport { z } from 'zod/v4';\n", {}, ['info zod']],
    [
      'a.js',
      "const z = require('zod');\n",
      { 'plan-bed/package.json': '{"dependencies": {"zod": "4"}}' },
      [],
    ],
  ])('%s %j', (name, text, more, expected) => {
    expect(
      marks('undeclared-import', { [FILE]: sound(), [`plan-bed/scripts/${name}`]: text, ...more }),
    ).toEqual(expected);
  });
});

describe('agents/openai.yaml', () => {
  const files = (text: string, ...lines: string[]) => ({
    '.codex/skills/plan-bed/SKILL.md': sound(...lines),
    '.codex/skills/plan-bed/agents/openai.yaml': text,
  });
  test.each([
    ['policy:\n  allow-implicit-invocation: false', ['warning allow-implicit-invocation']],
    ['policy:\n  allow_implicit_invocation: "no"', ['warning "no"']],
    ['interface:\n  icon_small: ./assets/bed.svg', ['warning ./assets/bed.svg']],
    ['interface:\n  brand_color: green', ['warning green']],
    ['interface:\n  brand_color: "#00AA00"\nnotes: ours', []],
  ])('%j', (text, expected) => expect(marks('openai-settings', files(text))).toEqual(expected));

  test('hides a skill from Codex, which is then not said to offer it', () => {
    const userOnly = 'disable-model-invocation: true';
    const hidden = files('policy:\n  allow_implicit_invocation: false\n', userOnly);
    expect(marks('invocation-settings', hidden, { hosts: ['codex'] })).toEqual([]);
    expect(fixed('invocation-settings', { '.codex/skills/plan-bed/SKILL.md': sound(userOnly) })).toEqual(
      hidden,
    );
  });
});

test.each([
  ['Read, Bash(git:diff:*)', 'Read, Bash(git diff:*)'],
  ['bash(ls *) Read', 'Bash(ls *) Read'],
  ['Bash(ls:*, cat:*)', 'Bash(ls:*) Bash(cat:*)'],
  ['WebFetch(https://example.com/*)', 'WebFetch(domain:example.com)'],
  ['mcp:seeds:search', 'mcp__seeds__search'],
  ['Bash(git log:*', 'Bash(git log:*)'],
])('tool-rule corrects %s', (written, meant) => {
  const files = (tools: string) => ({ [FILE]: sound(`allowed-tools: ${tools}`) });
  expect(fixed('tool-rule', files(written))).toEqual(files(meant));
  expect(marks('tool-rule', files(meant))).toEqual([]);
});

test('tool-rule leaves sound and unknown entries alone', () => {
  expect(
    marks('tool-rule', sound('allowed-tools: Bash(npm run test:unit) Bash(*) web_search Telescope')),
  ).toEqual([]);
});

test('a root skill hides the others from the installer', () => {
  const files = { 'SKILL.md': skillFile('project', DESCRIPTION), ...skillIn('skills/', '') };
  expect(check(files).filter(({ rule }) => rule === 'nested-skill')).toMatchObject([
    { file: `skills/${FILE}` },
  ]);
});

test.each([
  ['For lawns, use the mow-lawn skill.', ['warning mow-lawn']],
  ['Not for lawns (use mow-lawn instead).', ['info mow-lawn']],
  ['Not for lawns; see the well-known guides.', []],
])('unknown-boundary: %s', (sentence, expected) => {
  expect(marks('unknown-boundary', described(`${DESCRIPTION} ${sentence}`))).toEqual(expected);
});

test('an upload takes no < or > in a description', () => {
  const skill = described(`${DESCRIPTION} Seed -> bed.`);
  expect(marks('description-markup', skill, { hosts: ['claude-api'] })).toEqual(['error >']);
  expect(marks('description-markup', skill)).toEqual([]);
});

describe('every text file', () => {
  test('is searched for secrets, unless git ignores it', () => {
    const files = {
      [FILE]: `${sound()}Token ${TOKEN}, not ghp_${'x'.repeat(36)} or postgres://app:secret@db/beds.`,
      'plan-bed/config/ci.toml': `token = "${TOKEN}"`,
      'plan-bed/.env': `TOKEN=${TOKEN}`,
      '.gitignore': '.env',
    };
    const found = check(files).filter(({ rule }) => rule === 'secret-in-file');
    expect(found.map(({ file, text }) => [file, text])).toEqual([
      [FILE, TOKEN],
      ['plan-bed/config/ci.toml', TOKEN],
    ]);
    expect(found[0].message).not.toContain(TOKEN);
  });

  test.each([
    ['a\u202Eb', ['warning \u202E']],
    ['a\u{E0068}\u{E0069}', ['warning \u{E0068}\u{E0069}']],
    ['👩\u200D🌾 ☀\uFE0F \u001B[0m 🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}', []],
  ])('is searched for invisible characters: %j', (text, expected) => {
    expect(marks('hidden-character', { [FILE]: sound(), 'plan-bed/scripts/a.py': `# ${text}` })).toEqual(
      expected,
    );
  });

  test('is read again only when it has changed', () => {
    const notes = `${ROOT}/plan-bed/notes.txt`;
    const registry = registryOf({ [FILE]: sound(), 'plan-bed/notes.txt': 'Nothing.' });
    const workspace = registry.workspace as MemoryWorkspace;
    const checker = new Checker(registry);
    expect(checker.checkAll()).toEqual([]);
    const read = vi.spyOn(workspace, 'read');
    registry.edited(`${ROOT}/${FILE}`);
    registry.refresh([`${ROOT}/${FILE}`]);
    checker.checkAll();
    expect(read).not.toHaveBeenCalledWith(notes);
    workspace.write(notes, TOKEN);
    registry.edited(notes);
    expect(checker.checkAll()).toMatchObject([{ rule: 'secret-in-file' }]);
    workspace.write(notes, 'Nothing.');
    registry.refresh([`${ROOT}/plan-bed`]);
    expect(checker.checkAll()).toEqual([]);
  });
});
