import fs from 'node:fs';
import path from 'node:path';
import { resolveWithin } from '../../../base/confined';
import { decode, disk } from '../../../base/disk';
import { relativePath, toCorePath } from '../../../base/paths';
import { MAX_FILE_BYTES } from '../../../base/source';
import { filesBelow } from '../../../base/walk';
import type { ProducedFile } from '../../result';

const MAX_KEPT_FILES = 100;
const MAX_KEPT_BYTES = 4 * 2 ** 20;
// What agents and interpreters leave behind.
const NOT_PRODUCED = /^(\.(git|claude|codex|agents|gemini|plugin|venv)|node_modules|__pycache__)$/;

/** For each file, a stamp that changes when it is written. */
export type Snapshot = ReadonlyMap<string, string>;

/** Follows no link: the agent may have pointed one at a file that it could not read. */
export function snapshotOf(project: string): Snapshot {
  const stamps = new Map<string, string>();
  const top = toCorePath(project);
  for (const file of filesBelow(disk, top, ({ name, isLink }) => !isLink && !NOT_PRODUCED.test(name))) {
    const name = relativePath(top, file);
    const { size, mtimeNs } = fs.lstatSync(file, { bigint: true });
    // Sandboxes create empty dotfiles to mount over.
    if (size > 0 || !/^\.[^/]*$/.test(name)) stamps.set(name, `${size} ${mtimeNs}`);
  }
  return stamps;
}

export function changedSince(before: Snapshot, project: string): string[] {
  return [...snapshotOf(project)].flatMap(([name, stamp]) => (before.get(name) === stamp ? [] : name));
}

/** The files as a result keeps them. Past the limits, only their names and sizes. */
export function keptFiles(project: string, names: readonly string[]): ProducedFile[] {
  let room = MAX_KEPT_BYTES;
  return names.slice(0, MAX_KEPT_FILES).map((name) => {
    const file = path.join(project, name);
    const { size: bytes } = fs.lstatSync(file);
    if (bytes > Math.min(room, MAX_FILE_BYTES)) return { path: name, bytes };
    room -= bytes;
    const content = fs.readFileSync(file);
    const { text, fault } = decode(file, content);
    return {
      path: name,
      bytes,
      ...(fault || text.includes('\0') ? { base64: content.toString('base64') } : { text }),
    };
  });
}

/** Undefined for what is not a text file in the project. */
export function readProduced(project: string, name: string): string | undefined {
  const folder = toCorePath(project);
  const file = resolveWithin(disk, folder, folder, name);
  const source = file ? disk.read(file) : undefined;
  return source?.fault ? undefined : source?.text;
}
