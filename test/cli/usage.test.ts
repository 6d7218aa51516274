import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { folderOf, skillFile } from '../support/skills';

const tree = {
  'lib/hike/SKILL.md': skillFile(
    'stroll',
    'Plans a day hike. Use when the user asks for a trail.',
    'dependencies: ["skill:maps"]',
  ),
  'lib/hike/scripts/plan.py': '',
  'lib/maps/SKILL.md': skillFile('maps', 'Draws contour lines. Use when asked for terrain.'),
  'lib/pack/SKILL.md': '# No frontmatter\n',
};

it.each([[['check', 'nowhere']], [['check', '--host', 'nobody']], [['frobnicate']], [[]]])(
  'exits with 2 for bad usage: %j',
  async (args) => {
    const { exitCode, stdout, stderr } = await skilldesk(folderOf(tree), args);
    expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
    expect(stderr).not.toMatch(/\n\s+at /);
  },
);

it.each(['lib/hike', 'lib/hike/', 'lib/hike/SKILL.md', 'lib/hike/scripts/plan.py'])(
  'reports on one skill for %s, while its siblings still count',
  async (path) => {
    const { skills, diagnostics } = JSON.parse(
      (await skilldesk(folderOf(tree), ['check', path, '--format', 'json'])).stdout,
    );
    expect(skills).toBe(1);
    expect(diagnostics.map(({ file, line }) => [file, line])).toEqual([['lib/hike/SKILL.md', 2]]);
  },
);
