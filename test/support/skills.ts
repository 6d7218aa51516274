import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Registry } from '../../server/src/project/registry';
import { MemoryWorkspace } from '../../server/src/base/memory';
import { toCorePath } from '../../server/src/base/paths';

export const ROOT = '/project';

export type Tree = Record<string, string | Buffer>;

/** A SKILL.md; `more` is further frontmatter lines. */
export function skillFile(name: string, description: string, more = '', body = 'Follow the steps.\n') {
  return `---\nname: ${name}\ndescription: ${description}\n${more && `${more.trimEnd()}\n`}---\n\n${body}`;
}

/** An in-memory registry of files named relative to ROOT. */
export function registryOf(files: Tree, options?) {
  const rooted = Object.entries(files).map(([file, content]) => [`${ROOT}/${file}`, content]);
  const workspace = new MemoryWorkspace(Object.fromEntries(rooted));
  return Registry.load(workspace, [{ path: ROOT, boundary: ROOT, scope: 'project' }], options);
}

export function writeTree(folder: string, files: Tree) {
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content);
  }
}

/** A real folder that is removed when the test ends. */
export function folderOf(files: Tree) {
  const folder = toCorePath(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-'))));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeTree(folder, files);
  return folder;
}
