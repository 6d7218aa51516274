import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Checker } from '../../../server/src/rules/checker';
import { folderOf, registryAt, skillFile } from '../../support/skills';
import {
  applyFix,
  described,
  DESCRIPTION,
  fenced,
  FILE,
  findingsOf,
  levelsOf,
  marksOf,
  sound,
} from './support';

const fixed = (rule: string, files) => applyFix(files, findingsOf(rule, files)[0].fixes()[0]);
const fence = (command: string) => `${fenced('sh', command)}\n`;
const skillIn = (folder: string, body: string, ...lines: string[]) => ({
  [`${folder}plan-bed/SKILL.md`]: sound(...lines) + body,
  [`${folder}plan-bed/scripts/sow.py`]: 'print(1)\n',
});
const plugin = (body: string, at = '') => ({
  [`${at}.claude-plugin/plugin.json`]: '{"name": "garden"}',
  ...skillIn(`${at}skills/`, body),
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
    expect(marksOf('install-path', plugin(fence(`python3 ${path}`)))).toEqual(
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
      marksOf('install-path', { ...shared, ...files }).map((mark) => mark.split(' ')[0]);
    expect(levels(plugin(link(2)))).toEqual([]);
    expect(levels(plugin(link(3), 'garden/'))).toEqual(['warning']);
    expect(levels(skillIn('skills/', link(2)))).toEqual(['info']);
    expect(levels(skillIn('.claude/skills/', link(3)))).toEqual([]);
  });
});

describe('unfilled-variable', () => {
  const run = (variable: string) => fence(`python3 ${variable}/scripts/sow.py`);
  const count = (files) => marksOf('unfilled-variable', files).length;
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
      marksOf('undeclared-import', { [FILE]: sound(), [`plan-bed/scripts/${name}`]: text, ...more }),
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
  ])('%j', (text, expected) => expect(marksOf('openai-settings', files(text))).toEqual(expected));

  test('hides a skill from Codex, which is then not said to offer it', () => {
    const userOnly = 'disable-model-invocation: true';
    const hidden = files('policy:\n  allow_implicit_invocation: false\n', userOnly);
    expect(marksOf('invocation-settings', hidden, { hosts: ['codex'] })).toEqual([]);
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
  expect(marksOf('tool-rule', files(meant))).toEqual([]);
});

test('tool-rule leaves sound and unknown entries alone', () => {
  expect(
    marksOf('tool-rule', sound('allowed-tools: Bash(npm run test:unit) Bash(*) web_search Telescope')),
  ).toEqual([]);
});

test('a root skill hides the others from the installer', () => {
  const files = { 'SKILL.md': skillFile('project', DESCRIPTION), ...skillIn('skills/', '') };
  expect(findingsOf('nested-skill', files)).toMatchObject([{ file: `skills/${FILE}` }]);
});

test.each([
  ['For lawns, use the mow-lawn skill.', ['warning mow-lawn']],
  ['Not for lawns (use mow-lawn instead).', ['info mow-lawn']],
  ['Not for lawns; see the well-known guides.', []],
])('unknown-boundary: %s', (sentence, expected) => {
  expect(marksOf('unknown-boundary', described(`${DESCRIPTION} ${sentence}`))).toEqual(expected);
});

test('an upload takes no < or > in a description', () => {
  const skill = described(`${DESCRIPTION} Seed -> bed.`);
  expect(marksOf('description-markup', skill, { hosts: ['claude-api'] })).toEqual(['error >']);
  expect(marksOf('description-markup', skill)).toEqual([]);
});

test('a home folder of one letter is a stand-in', () => {
  const script = (user) => ({ [FILE]: sound(), 'plan-bed/scripts/a.py': `open("/Users/${user}/beds")\n` });
  expect(levelsOf('install-path', script('u'))).toEqual([]);
  expect(levelsOf('install-path', script('mkoch'))).toEqual(['warning']);
  const fallback = { [FILE]: sound(), 'plan-bed/scripts/a.js': 'beds = given\n  || "/Users/mkoch/beds";\n' };
  expect(levelsOf('install-path', fallback)).toEqual(['warning']);
});

test.each([
  'open("/Users/demo/beds")',
  'open("/home/Almanac/beds")',
  'open("/home/mkoch/beds/test.png")',
  'print("  sow.py /home/mkoch/beds")',
])('%s only shows a path', (code) => {
  expect(levelsOf('install-path', { [FILE]: sound(), 'plan-bed/scripts/a.py': code })).toEqual([]);
});

test.each([
  ['Run `python3 scripts/dig.py`.', 'open("/home/mkoch/beds")', ['warning']],
  [
    'Run `python3 scripts/dig.py`.',
    'def dig():\n    """Digs.\n\n    /home/mkoch/beds gives beds.\n    """',
    [],
  ],
  ['Run `python3 scripts/dig.py`.', 'def dig():\n    """Digs."""\n    open("/home/mkoch/beds")', ['warning']],
  ['Run `python3 skills/plan-bed/scripts/dig.py`.', '', ['warning']],
  ['The digger is `skills/plan-bed/scripts/dig.py`.', '', ['info']],
])('the paths of a plugin that says %j, with the script %j, get %j', (body, code, expected) => {
  const files = {
    '.claude-plugin/plugin.json': '{"name": "garden"}',
    [`skills/${FILE}`]: `${sound()}\n${body}\n`,
    'skills/plan-bed/scripts/dig.py': code,
  };
  expect(levelsOf('install-path', files)).toEqual(expected);
});

test.each([
  ['Run `python3 dig.py`.', 'warning'],
  ['Sow.', 'info'],
])('a home folder in a stray script is, after %j, %s', (body, level) => {
  const files = { [FILE]: `${sound()}\n${body}\n`, 'plan-bed/dig.py': 'open("/home/mkoch/beds")' };
  expect(levelsOf('install-path', files)).toEqual([level]);
});

test.each([
  ['skills', 'warning'],
  ['more', 'error'],
])('a plugin that lists the file of a skill in %s gets a %s', (folder, level) => {
  const manifest = JSON.stringify({ name: 'garden', skills: [`./${folder}/${FILE}`] });
  const files = { '.claude-plugin/plugin.json': manifest, [`${folder}/${FILE}`]: sound() };
  expect(levelsOf('plugin-path', files)).toEqual([level]);
});

test.each([
  ['terminal, remote file reads and writes', ['terminal, remote file reads and writes']],
  ['read write', ['read', 'write']],
])('allowed-tools: %s is marked as %j', (tools, expected) => {
  expect(findingsOf('tool-rule', sound(`allowed-tools: ${tools}`)).map(({ text }) => text)).toEqual(expected);
});

test('a setting that Codex ignores is named', () => {
  const settings = `interface:\n  display_name: ${'a'.repeat(65)}\n`;
  expect(
    findingsOf('openai-settings', { [FILE]: sound(), 'plan-bed/agents/openai.yaml': settings }),
  ).toMatchObject([{ message: 'Codex ignores "display_name". Shorten it to 64 characters.' }]);
});
