import { expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { applyFix, check, described, DESCRIPTION, FILE, sound } from './support';

const found = (id, files) => check(files).filter(({ rule }) => rule === id);
const levels = (id, files) => found(id, files).map(({ severity }) => severity);
const withBody = (body) => ({ [`skills/${FILE}`]: `${sound()}\n${body}\n` });

test.each([
  ['skills/plan-bed/start/skill.md', 0],
  ['site/public/skill.md', 0],
  ['skills/plan-bed/first-steps/skill.md', 1],
  ['skills/plan-bed/skills/start/skill.md', 1],
  ['skills/start/skill.md', 1],
])('first-steps in %s gives %i findings about its file name', (file, count) => {
  const files = { ...withBody('Sow.'), [file]: skillFile('first-steps', 'Starts a garden.') };
  expect(found('file-name', files)).toHaveLength(count);
});

test('in a repository, a skill with skills below it is no root skill', () => {
  const files = {
    '.git/HEAD': 'ref: refs/heads/main\n',
    'garden/SKILL.md': skillFile('garden', 'Tends a garden.'),
    [`garden/skills/${FILE}`]: sound(),
  };
  expect(levels('nested-skill', files)).toEqual([]);
});

test.each([
  ['This version does not include a `scripts/dig.sh` helper.', []],
  ['`scripts/dig.sh` was removed.', []],
  ['Run `scripts/dig.sh` from the\ngenerated project.', []],
  ['Run `scripts/dig.sh` from the skill folder.', ['warning']],
  ['A sample layout:\n\n- Herbs: `references/herbs.md`', []],
  ['Examples:\n- For herbs, see `references/herbs.md`', ['warning']],
  ['Examples:\n- `references/herbs.md`', ['warning']],
  ['Guides:\n- Herbs: `references/herbs.md`', ['warning']],
])('%j gives %j', (body, expected) => {
  const files = { ...withBody(body), 'skills/plan-bed/scripts/water.txt': '' };
  expect(levels('broken-reference', files)).toEqual(expected);
});

const NEIGHBOURS = {
  'skills/mow/SKILL.md': skillFile('mow', 'Mows a lawn.'),
  'skills/mow/references/blade-care.md': 'Oil it.\n',
  'skills/mow/references/notes.md': 'Dry grass.\n',
  'skills/plan-bed/assets/soil.md': 'Loam.\n',
};

test.each([
  ['../../../mow/', '../mow/'],
  ['../../mow/references/notes.md', '../mow/references/notes.md'],
  ['references/blade-care.md', '../mow/references/blade-care.md'],
  ['references/soil.md', 'assets/soil.md'],
])('the dead link %s is corrected to %s', (written, meant) => {
  const files = (path) => ({ ...NEIGHBOURS, ...withBody(`See [this](${path}).`) });
  const [finding] = found('broken-reference', files(written));
  expect(finding.message).toContain(`Did you mean ${meant}?`);
  expect(applyFix(files(written), finding.fixes()[0])).toEqual(files(meant));
});

test.each([
  ['blade-care.md', 'Did you mean ../../mow/references/blade-care.md?'],
  ['soil.md', 'Did you mean ../assets/soil.md?'],
  ['notes.md', 'Add the file'],
])('a reference that links to %s is told: %s', (link, advice) => {
  const guide = { 'skills/plan-bed/references/guide.md': `See [this](${link}).\n` };
  const files = { ...NEIGHBOURS, ...guide, ...withBody('Read [the guide](references/guide.md).') };
  expect(found('broken-link', files)).toMatchObject([{ message: expect.stringContaining(advice) }]);
});

test.each([
  ['terminal, remote file reads and writes', ['terminal, remote file reads and writes']],
  ['read write', ['read', 'write']],
])('allowed-tools: %s is marked as %j', (tools, expected) => {
  expect(found('tool-rule', sound(`allowed-tools: ${tools}`)).map(({ text }) => text)).toEqual(expected);
});

test('a setting that Codex ignores is named', () => {
  const settings = `interface:\n  display_name: ${'a'.repeat(65)}\n`;
  expect(
    found('openai-settings', { [FILE]: sound(), 'plan-bed/agents/openai.yaml': settings }),
  ).toMatchObject([{ message: 'Codex ignores "display_name". Shorten it to 64 characters.' }]);
});

test.each([
  ['Call /plan-bed <crop> [--wide].', 'info'],
  ['Saves beds/<crop>.md for <first month>.', 'info'],
  ['For beds <2 m wide, or pots >30 cm.', 'warning'],
])('%s in a description is %s', (text, level) => {
  expect(levels('description-markup', described(`${DESCRIPTION} ${text}`))).toEqual([level]);
});

test.each([
  ['/** Skips /* this *\u200B/ part. */', []],
  ['const so\u200Bil = 1;', ['warning']],
])('the script %j gives %j', (code, expected) => {
  expect(levels('hidden-character', { [FILE]: sound(), 'plan-bed/scripts/a.js': code })).toEqual(expected);
});

const crops = (folder, count, description) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      `${folder}/crop-${at}/SKILL.md`,
      skillFile(`crop-${at}`, description),
    ]),
  );

test('skills that exceed the budgets of two hosts get one warning', () => {
  const files = {
    'skilldesk.yaml': 'hosts: [claude-code, copilot-cli]\n',
    ...crops('.claude/skills', 20, `Use when sowing ${'peas, '.repeat(150)}or beans.`),
  };
  expect(levels('listing-budget', files).sort()).toEqual(['info', 'warning']);
});

test.each([
  [18, 'info'],
  [68, 'warning'],
  [220, 'warning'],
])('a plugin of %d skills that overflows the listing gets %s', (count, level) => {
  const files = {
    ...crops('skills', count, `${DESCRIPTION} ${DESCRIPTION}`),
    '.claude-plugin/plugin.json': '{"name": "farm"}',
  };
  expect(levels('listing-budget', files)).toEqual([level]);
});

test.each([
  [68, 'warning'],
  [120, 'info'],
])('a plain collection of %d skills whose descriptions do not fit gets %s', (count, level) => {
  const found = levels('listing-budget', crops('skills', count, `${DESCRIPTION} ${DESCRIPTION}`));
  expect(found[0]).toBe(level);
});
