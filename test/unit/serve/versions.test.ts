import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../server/src/library/main';
import { hasPython } from '../../support/python';
import { echoSkill } from '../../support/served';
import { folderOf, writeTree } from '../../support/skills';

async function open(files) {
  const folder = folderOf(files);
  const warned = [];
  const project = await openProject(folder, { onWarning: (message) => warned.push(message) });
  onTestFinished(() => project.close());
  const warnings = () => project.list().then(() => warned);
  return { folder, project, warnings, edit: (changed) => writeTree(folder, changed) };
}

const replyOf = async (skills, name = 'brew-tea') => {
  const result = await skills.run(name);
  return result.success ? result.data.reply : result.error.code;
};

test('a session keeps its instructions, files, scripts and ranking, and sees new skills', async () => {
  const { project, edit } = await open(echoSkill('brew-tea', 'old'));
  const session = await project.session();
  const changed = echoSkill('brew-tea', 'new');
  changed['brew-tea/SKILL.md'] = changed['brew-tea/SKILL.md'].replace('Handles', 'Steeps oolong and handles');
  edit({ ...changed, ...echoSkill('bake-bread', 'loaf', { folder: 'deep/er/bake-bread' }) });

  await expect.poll(() => replyOf(project)).toBe('new');
  expect(await replyOf(session)).toBe('old');
  expect((await session.load('brew-tea')).instructions).toBe('Instructions of old.');
  expect(await session.readFile('brew-tea', 'references/notes.md')).toBe('Notes of old.\n');
  const found = await Promise.all([project, session, project].map((each) => each.search('steep oolong')));
  expect(found.map((matches) => matches.length)).toEqual([1, 0, 1]);
  expect(await replyOf(session, 'bake-bread')).toBe('loaf');
});

test("an old script still finds shared code, and writes to the skill's own folder", async () => {
  const script = `require('fs').writeFileSync('ran.txt', ''); console.log(JSON.stringify({ reply: require('../shared/word.js') }));`;
  const files = {
    ...echoSkill('brew-tea', ''),
    'brew-tea/main.js': script,
    'shared/word.js': `module.exports = 'shared';`,
  };
  const { project, edit, folder } = await open(files);
  const session = await project.session();
  edit(echoSkill('brew-tea', 'new'));
  await expect.poll(() => replyOf(project)).toBe('new');
  expect(await replyOf(session)).toBe('shared');
  expect(fs.existsSync(`${folder}/brew-tea/ran.txt`)).toBe(true);
});

test.skipIf(!hasPython())('a session keeps a Python class too', async () => {
  const source = (reply) => ({
    'brew-tea/src/main.py': `class TeaSkill:\n    def call(self, params, context):\n        return {"reply": "${reply}"}\n`,
  });
  const { project, edit } = await open({
    'brew-tea/SKILL.md': echoSkill('brew-tea', '')['brew-tea/SKILL.md'],
    ...source('old'),
  });
  const session = await project.session();
  edit(source('new'));
  await expect.poll(() => replyOf(project)).toBe('new');
  expect(await replyOf(session)).toBe('old');
});

test.each([
  ['broken YAML', { 'brew-tea/SKILL.md': '---\nname: brew-tea\ndescription: "Brews\n  x: [\n---\n' }],
  ['an empty file', { 'brew-tea/SKILL.md': '' }],
  ['an invalid contract', echoSkill('brew-tea', 'new', { more: '  required: 3\n' })],
  ['a slip in a limit', echoSkill('brew-tea', 'new', { more: 'limits: { rate: 1/huor }\n' })],
  ['a syntax error', { 'brew-tea/reply.js': 'module.exports = (;' }],
  ['an empty script', { 'brew-tea/main.js': '' }],
])('%s leaves the last working version serving until it is mended', async (_, broken) => {
  const { project, edit, warnings } = await open(echoSkill('brew-tea', 'old'));
  edit(broken);
  await expect.poll(warnings).toContainEqual(expect.stringContaining('last working version'));
  expect(await replyOf(project)).toBe('old');
  edit(echoSkill('brew-tea', 'mended'));
  await expect.poll(() => replyOf(project)).toBe('mended');
});

test('a damaged manifest keeps serving, and a deleted skill is withdrawn until it is back', async () => {
  const manifest = { id: 'brew-tea', name: 'Tea', description: 'Brews tea.', parameters: { type: 'object' } };
  const files = {
    'brew-tea/manifest.json': JSON.stringify(manifest),
    'brew-tea/main.js': `console.log('{"reply":"old"}')`,
  };
  const { project, edit, folder, warnings } = await open(files);
  const session = await project.session();
  edit({ 'brew-tea/manifest.json': '{' });
  await expect.poll(warnings).toContainEqual(expect.stringContaining('last working version'));
  expect(await replyOf(project)).toBe('old');
  fs.rmSync(`${folder}/brew-tea`, { recursive: true });
  await expect.poll(() => replyOf(session)).toBe('unknown_skill');
  for (const reply of ['back', 'edited']) {
    edit(echoSkill('brew-tea', reply));
    await expect.poll(() => replyOf(project)).toBe(reply);
  }
});

test('shares split sessions by id, and a share of 0 moves open ones for good', async () => {
  const shares = (next) => ({
    'skilldesk.yaml': `skills:\n  brew-tea:\n    shares: { 1.0.0: 1, 1.1.0: ${next} }\n`,
  });
  const { project, edit, warnings } = await open({
    ...shares(1),
    ...echoSkill('brew-tea', 'old'),
    ...echoSkill('brew-tea', 'new', { folder: 'brew-tea-next', version: '1.1.0' }),
  });
  const start = () => Promise.all(Array.from({ length: 20 }, (_, id) => project.session(`user-${id}`)));
  const versionsOf = (sessions) =>
    Promise.all(sessions.map(async (each) => (await each.load('brew-tea')).version));
  const sessions = await start();
  const split = await versionsOf(sessions);
  expect(new Set(split)).toEqual(new Set(['1.0.0', '1.1.0']));
  expect(await versionsOf(await start())).toEqual(split);
  expect(await replyOf(sessions[split.indexOf('1.1.0')])).toBe('new');

  edit(shares(0));
  await expect.poll(async () => new Set(await versionsOf(sessions))).toEqual(new Set(['1.0.0']));
  edit(shares('['));
  await expect.poll(warnings).toContainEqual(expect.stringContaining('earlier settings stay'));
  expect(new Set(await versionsOf(await start()))).toEqual(new Set(['1.0.0']));
  edit(shares(1));
  await expect.poll(async () => versionsOf(await start())).toEqual(split);
  expect(new Set(await versionsOf(sessions))).toEqual(new Set(['1.0.0']));
});

test('a slip in a workflow leaves the last good one serving', async () => {
  const steps = (key) => ({ 'host-tea/workflow.yaml': `steps:\n  - ${key}: brew-tea\n    with: {}\n` });
  const { project, edit, warnings } = await open({
    ...echoSkill('brew-tea', 'old'),
    'host-tea/SKILL.md': '---\nname: host-tea\ndescription: Hosts a tea party.\n---\n',
    ...steps('skill'),
  });
  edit(steps('skil'));
  await expect.poll(warnings).toContainEqual(expect.stringContaining('last working version'));
  expect(await replyOf(project, 'host-tea')).toBe('old');
});

test('a limit or a rollback that has no effect is reported once', async () => {
  const tea = (reply) => echoSkill('brew-tea', reply, { more: 'limits: { rate: 60 }\n' });
  const { project, edit, warnings } = await open(tea('old'));
  edit({ 'skilldesk.yaml': 'skills:\n  brew-tea:\n    shares: { v1.0.0: 0 }\n' });
  await expect
    .poll(warnings)
    .toEqual([expect.stringContaining('not a rate'), expect.stringContaining('this share is ignored')]);
  edit(tea('new'));
  await expect.poll(() => replyOf(project)).toBe('new');
  expect(await warnings()).toHaveLength(2);
});
