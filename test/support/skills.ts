import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { disk } from '../../server/src/base/disk';
import { Registry } from '../../server/src/project/registry';
import { MemoryWorkspace } from '../../server/src/base/memory';
import { toCorePath } from '../../server/src/base/paths';
import { projectRoot } from '../../server/src/project/roots';
import { writeTree, type Tree } from './files';

export { skillFile, writeTree, type Tree } from './files';

export const ROOT = '/project';

/** An in-memory registry of files named relative to ROOT. */
export function registryOf(files: Tree, options?) {
  const rooted = Object.entries(files).map(([file, content]) => [`${ROOT}/${file}`, content]);
  const workspace = new MemoryWorkspace(Object.fromEntries(rooted));
  return Registry.load(workspace, [{ path: ROOT, boundary: ROOT, scope: 'project' }], options);
}

/** A real folder that is removed when the test ends. */
export function folderOf(files: Tree) {
  const folder = toCorePath(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-'))));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeTree(folder, files);
  return folder;
}

/** The registry of a real folder, rooted as the command line would root it. */
export function registryAt(folder: string) {
  return Registry.load(disk, [projectRoot(disk, folder)]);
}

/** A project in which every skill of the registry was opened. */
export function projectOf(registry: Registry) {
  return { registry, skills: registry.skills, paths: [] };
}
