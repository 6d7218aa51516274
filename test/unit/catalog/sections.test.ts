import { expect, it } from 'vitest';
import { sectionsOf } from '../../../client/src/catalog/sections';
import { folderCatalog } from '../../../server/src/api/catalog';
import { projectOf, registryOf, skillFile } from '../../support/skills';

function shown(files, host, contextTokens = 200_000) {
  const registry = registryOf(files);
  const view = folderCatalog(projectOf(registry), { host, contextTokens });
  return { view, sections: sectionsOf(view).filter(({ count }) => count > 0) };
}

const many = (folder: string, count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`${folder}/s${n}/SKILL.md`, skillFile(`s${n}`, 'Works.')]),
  );

it('counts what is over budget as left out, and says each reason once, with the folder to use', () => {
  const { view, sections } = shown(
    { ...many('.agents/skills', 30), ...many('.claude/skills', 3) },
    'codex',
    10_000,
  );
  const listed = view.listing.match(/\(file: /g).length;
  expect(sections).toMatchObject([
    {
      delivery: 'left-out',
      count: 33 - listed,
      groups: [
        { reason: expect.stringContaining('It reads .agents/skills'), items: { length: 3 } },
        { reason: expect.stringContaining('Over budget'), items: { length: 30 - listed } },
      ],
    },
    { delivery: 'name-only', count: listed },
  ]);
});

it('puts cut descriptions before whole ones', () => {
  const files = { ...many('skills', 2), 'skills/z/SKILL.md': skillFile('z', 'Works well. '.repeat(140)) };
  expect(shown(files, 'claude-code', 1_000_000).sections).toMatchObject([
    { delivery: 'cut', count: 1 },
    { delivery: 'whole', count: 2 },
  ]);
});
