import { expect, test } from 'vitest';
import { skilldesk } from '../support/cli';
import { folderOf, skillFile } from '../support/skills';

const files = {
  'mes compétences/brew-tea/SKILL.md': skillFile(
    'brew-tea',
    `Brews <b> ${'tea '.repeat(300)}now.`,
  ).replaceAll('\n', '\r\n'),
  'mes compétences/fold-maps/SKILL.md': skillFile('fold-maps', `Folds ${'maps '.repeat(200)}flat.`),
  'mes compétences/garden/prune/SKILL.md': skillFile('prune', '"Prunes \\e[31mroses."'),
};

async function catalog(...args: string[]) {
  return JSON.parse((await skilldesk(folderOf(files), ['catalog', ...args, '--format', 'json'])).stdout);
}

test('gives each description as parsed and as listed, and why a skill is dropped', async () => {
  const { skills, dropped } = await catalog('mes compétences', '--host', 'claude-code');
  expect(skills).toMatchObject([
    {
      name: 'brew-tea',
      file: 'mes compétences/brew-tea/SKILL.md',
      description: expect.stringMatching(/^Brews <b> tea/),
      listed: expect.stringMatching(/^Brews &lt;b&gt; tea/),
    },
    { name: 'fold-maps', listed: '' },
  ]);
  expect(dropped).toMatchObject([
    { file: 'mes compétences/garden/prune/SKILL.md', reason: expect.stringContaining('too far below') },
  ]);
});

test('one skill is reported alone, but its siblings use up the budget', async () => {
  const args = ['mes compétences/fold-maps', '--host', 'claude-code'];
  expect((await catalog(...args)).skills).toMatchObject([{ listed: '' }]);
  expect((await catalog(...args, '--context-tokens', '1000000')).skills[0].listed).toMatch(/flat\.$/);
});

test.each(['text', 'listing'])("as %s, a skill's text cannot steer the terminal", async (format) => {
  const { stdout, exitCode } = await skilldesk(folderOf(files), [
    'catalog',
    '--host',
    'opencode',
    '--format',
    format,
  ]);
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('Prunes \uFFFD[31mroses.')]);
});

test('needs a host', async () => {
  const { exitCode, stderr } = await skilldesk(folderOf(files), ['catalog']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('--host')]);
});
