import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Registry } from '../../../server/src/project/registry';
import { projectRoot } from '../../../server/src/project/roots';
import { disk } from '../../../server/src/base/disk';
import { folderOf, registryOf, skillFile } from '../../support/skills';

const skills = (...folders) =>
  Object.fromEntries(
    folders.map((folder) => [`${folder}/SKILL.md`, skillFile(folder.split('/').at(-1), 'x')]),
  );
const names = (registry) => registry.skills.map((skill) => skill.name);
const onDisk = (...folders) =>
  Registry.load(
    disk,
    folders.map((folder) => projectRoot(disk, folder)),
  );

describe('the search', () => {
  it('leaves out what git ignores, what is excluded, and installed packages', () => {
    const registry = registryOf({
      ...skills('kept', 'build/a', 'lib/draft-b', 'lib/draft-c', 'old/d', 'node_modules/e'),
      '.gitignore': '\uFEFFbuild/\r\ndraft-*\r\n',
      'lib/.gitignore': '!draft-c\n',
      'skilldesk.yaml': 'exclude: [./old]\n',
    });
    expect(names(registry)).toEqual(['kept', 'draft-c']);
  });

  it('enters an ignored folder that the user named, and still obeys other patterns', () => {
    const folder = folderOf({
      ...skills('private/a', 'build/b', 'lib/c', 'lib/build/d'),
      '.git/HEAD': '',
      '.gitignore': 'private\nbuild\n',
    });
    expect(names(onDisk(`${folder}/private`, `${folder}/lib`))).toEqual(['c', 'a']);
  });

  it('finds a loose or misspelt skill file, but no ordinary page', () => {
    const registry = registryOf({
      '.claude/skills/loose.md': skillFile('loose', 'x'),
      '.claude/skills/README.md': '# Our skills\n',
      '.claude/skills/named/named.md': skillFile('named', 'x'),
      '.claude/skills/read/README.md': skillFile('read', 'x'),
      '.claude/skills/shared/README.md': '# Notes for all skills\n',
      'docs/page/page.md': skillFile('page', 'x'),
      'lower/skill.md': skillFile('lower', 'x'),
      'docs/skills.md': '---\ntitle: Skills\ndescription: A page\n---\n',
    });
    expect(names(registry)).toEqual(['loose', 'named', 'read', 'lower']);
  });

  it('lists a skill once where roots nest', () => {
    const folder = folderOf(skills('a', 'lib/b'));
    expect(names(onDisk(`${folder}/lib`, folder))).toEqual(['a', 'b']);
  });

  it('ends at loops and dead links', () => {
    const folder = folderOf(skills('skills/a', 'skills/b'));
    for (const [link, target] of [
      ['a/skills', '..'],
      ['a/b', '../b'],
      ['b/a', '../a'],
      ['b/self', 'self'],
      ['b/dead', 'nowhere'],
    ]) {
      fs.symlinkSync(target, `${folder}/skills/${link}`);
    }
    expect(onDisk(folder).skills.map((skill) => skill.folder)).toEqual([
      `${folder}/skills/a`,
      `${folder}/skills/b`,
    ]);
  });
});

describe('target hosts', () => {
  const targets = (registry) =>
    Object.fromEntries(registry.skills.map((skill) => [skill.name, registry.targetsOf(skill)]));

  it('follow the folder, the shape and the siblings', () => {
    const registry = registryOf({
      ...skills('.gemini/skills/a', 'own/snake_case', 'own/kebab-case', 'other/lone_snake'),
      'own/tool/SKILL.md': skillFile('tool', 'x', 'usage: [y]'),
    });
    const portable = ['spec', 'claude-code', 'codex', 'gemini-cli', 'copilot', 'opencode'];
    expect(targets(registry)).toEqual({
      a: ['gemini-cli'],
      tool: ['custom'],
      snake_case: ['custom'],
      'kebab-case': portable,
      lone_snake: portable,
    });
  });

  it('come from the configuration, and from an option before that', () => {
    const files = { ...skills('.gemini/skills/a'), 'skilldesk.yaml': 'hosts: codex\n' };
    expect(targets(registryOf(files))).toEqual({ a: ['codex'] });
    expect(targets(registryOf(files, { hosts: ['cursor'] }))).toEqual({ a: ['cursor'] });
  });

  it('include the readers of a folder that links to the skill, which stays one skill', () => {
    const folder = folderOf({ ...skills('library/a'), '.gemini/skills/.keep': '' });
    fs.symlinkSync('../../library/a', `${folder}/.gemini/skills/a`);
    const registry = onDisk(folder);
    expect(registry.skills.map((skill) => [skill.folder, registry.targetsOf(skill)])).toEqual([
      [`${folder}/library/a`, ['gemini-cli']],
    ]);
  });
});
