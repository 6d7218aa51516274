import fs from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { LiveProject } from '../../../server/src/api/live-project';
import { uriOf } from '../../../server/src/lsp/convert';
import { registryChanged } from '../../../server/src/lsp/protocol';
import { Publisher } from '../../../server/src/lsp/publisher';
import { folderOf, skillFile, writeTree } from '../../support/skills';

const NAMES = ['bake', 'hike', 'sail'];
const DESCRIPTION = 'Plans a day. Use when the user asks for a plan.';
const skillsNamed = (nameOf) =>
  Object.fromEntries(NAMES.map((name) => [`${name}/SKILL.md`, skillFile(nameOf(name), DESCRIPTION)]));

/** Every skill is misnamed. `afterCheck` runs in the middle of a sweep, after each skill. */
async function start(afterCheck) {
  const folder = folderOf(skillsNamed((name) => `not-${name}`));
  const project = new LiveProject({ onChange: () => publisher.update(), onError: expect.unreachable });
  const published = new Map();
  const session = {
    project,
    files: { changed: { event() {} }, isScanning: false },
    notify: vi.fn(),
    connection: { sendDiagnostics: ({ uri, diagnostics }) => published.set(uri, diagnostics) },
  };
  const publisher = new Publisher(session as never);
  project.setFolders([folder]);
  await project.scan(() => {});
  project.putAway = ({ path }) => afterCheck({ project, folder, path });
  onTestFinished(() => void (session.files.isScanning = true));
  publisher.update();
  const misnamed = () =>
    NAMES.filter((name) =>
      published.get(uriOf(`${folder}/${name}/SKILL.md`))?.some(({ code }) => code === 'name-mismatch'),
    );
  return { folder, session, misnamed };
}

it('reaches every skill, and drops a deleted one, while a file keeps changing', async () => {
  const { folder, session, misnamed } = await start(({ project, folder }) =>
    project.refresh([`${folder}/dev.log`]),
  );
  await expect.poll(misnamed).toEqual(NAMES);
  await expect.poll(() => session.notify).toHaveBeenCalledWith(registryChanged, expect.anything());
  fs.rmSync(`${folder}/sail`, { recursive: true });
  session.project.refresh([`${folder}/sail`]);
  await expect.poll(misnamed).toEqual(['bake', 'hike']);
});

it('returns to the skills that it checked before a change', async () => {
  let isChanged = false;
  const { session, misnamed } = await start(({ project, folder, path }) => {
    if (isChanged || !path.endsWith('hike/SKILL.md')) return;
    isChanged = true;
    writeTree(folder, skillsNamed(String));
    project.refresh([folder]);
  });
  await expect.poll(() => session.notify).toHaveBeenCalledWith(registryChanged, expect.anything());
  await expect.poll(misnamed).toEqual([]);
});
