import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { catalog } from '../../../server/src/api/catalog';
import { check } from '../../../server/src/api/check';
import { fixOnDisk } from '../../../server/src/api/fix';
import { LiveProject } from '../../../server/src/api/live-project';
import { openProject } from '../../../server/src/api/project';
import { jsonReport } from '../../../server/src/api/reports';
import { route } from '../../../server/src/api/route';
import { listTests, runTests } from '../../../server/src/api/tests';
import { verdictOn } from '../../../server/src/api/verdict';
import { toCorePath } from '../../../server/src/base/paths';
import { folderOf, skillFile } from '../../support/skills';

const PARCELS = 'Track a parcel by its number. Use when asked where a delivery is.';
const FILES = {
  'skills/parcels/SKILL.md': skillFile('parcels', PARCELS),
  'skills/parcels/tests/skilltest.yaml': 'routing:\n  - query: Track my delivery by its number\n',
  'skills/cakes/SKILL.md': `\uFEFF${skillFile('cakes', 'Bake a cake from a recipe. Use when asked about baking.')}`,
};

describe('a project opened away from the current folder', () => {
  it('resolves paths from cwd, and lets the siblings of one skill compete', async () => {
    const project = openProject(['skills/parcels'], { cwd: folderOf(FILES) });
    expect(catalog(project, 'spec').skills.map(({ name }) => name)).toEqual(['parcels']);
    expect(await route(project, { query: 'Bake a cake' })).toMatchObject({ decision: { name: 'cakes' } });
  });

  it('gives plain data', async () => {
    const project = openProject([], { cwd: folderOf(FILES) });
    const results = [
      await check(project),
      catalog(project, 'spec'),
      await route(project, { query: 'Track my parcel' }),
      await runTests(project, listTests(project).cases),
    ];
    expect(results[0]).toMatchObject({ findings: [{ rule: 'byte-order-mark' }] });
    expect(structuredClone(results)).toEqual(results);
  });

  it('fixes what it counts as fixable', async () => {
    const open = (cwd: string) => openProject([], { cwd });
    const cwd = folderOf(FILES);
    expect((await check(open(cwd), { countFixable: true })).fixable).toBe(1);
    expect(fixOnDisk(open(cwd))).toEqual({
      fixed: [toCorePath(`${cwd}/skills/cakes/SKILL.md`)],
      failures: [],
    });
    expect((await check(open(cwd))).findings).toEqual([]);
  });
});

describe('a comparison with a saved run', () => {
  async function compared(edits: Record<string, string>, onResult = vi.fn()) {
    const cwd = toCorePath(folderOf(FILES));
    const test = (options = {}) => {
      const project = openProject([], { cwd });
      return runTests(project, listTests(project).cases, options);
    };
    const savedRun = `${cwd}/run.json`;
    fs.writeFileSync(savedRun, jsonReport(await test(), cwd));
    for (const [file, text] of Object.entries(edits)) fs.writeFileSync(`${cwd}/${file}`, text);
    return test({ against: { savedRun, name: 'earlier' }, onResult });
  }

  it('fails on a regression', async () => {
    const results = await compared({
      'skills/parcels/SKILL.md': skillFile('parcels', 'Sings songs. Use when asked for music.'),
      'skills/cakes/SKILL.md': skillFile('cakes', PARCELS),
    });
    expect(results.comparison).toMatchObject({ baseline: 'earlier', counts: { regressed: 1 } });
    expect(verdictOn(results).status).toBe('failed');
  });

  it('is refused before any case runs when the two have no case in common', async () => {
    const onResult = vi.fn();
    const edits = { 'skills/parcels/tests/skilltest.yaml': 'routing:\n  - query: Where is box 7?\n' };
    await expect(compared(edits, onResult)).rejects.toThrow('none of the current cases');
    expect(onResult).not.toHaveBeenCalled();
  });
});

it('follows unsaved text, and returns to the disk when the file is closed', async () => {
  const folder = toCorePath(folderOf(FILES));
  const file = `${folder}/skills/parcels/SKILL.md`;
  const listener = { onChange: vi.fn(), onError: vi.fn() };
  const project = new LiveProject(listener);
  project.setFolders([folder]);
  await project.scan(() => {});
  project.edit(file, skillFile('parcels', 'Unsaved.'));
  expect(project.requireSkill(file).description).toBe('Unsaved.');
  expect(listener.onChange).toHaveBeenCalledWith(file);
  project.close(file);
  expect(project.requireSkill(file).description).toBe(PARCELS);
  expect(listener.onError).not.toHaveBeenCalled();
});
