import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { isInside, relativePath } from '../../base/paths';
import { MAX_FILE_BYTES } from '../../base/source';
import { filesBelow } from '../../base/walk';
import type { Workspace } from '../../base/workspace';
import type { Skill } from '../../skill/skill';

const MAX_FILES = 2000;
/** For each skill, apart from its code. */
const MAX_KEPT_BYTES = 2 * MAX_FILE_BYTES;
/** Hidden files may hold secrets. */
const LEFT_OUT = /^(\.|(node_modules|__pycache__|venv)$)/;
const CODE = /\.(py|[cm]?[jt]s|sh|bash|rb|pl|php|lua|r|ps1)$/i;

/** A file as it was when its skill was read. */
interface KeptFile {
  readonly stamp: string;
  readonly changedAt: number;
  readonly mode: number;
  /** Undefined unless it is text, and within the limits. */
  readonly bytes: Buffer | undefined;
}

/** By absolute path. */
export type KeptFiles = ReadonlyMap<string, KeptFile>;

export function isCode(path: string): boolean {
  return CODE.test(path);
}

/** Reads only what differs from `earlier`. */
export function keepFiles(workspace: Workspace, skill: Skill, earlier?: KeptFiles): KeptFiles {
  const files = new Map<string, KeptFile>();
  let room = MAX_KEPT_BYTES;
  for (const path of pathsOf(workspace, skill)) {
    const file = keepFile(path, isCode(path) ? MAX_FILE_BYTES : room, earlier?.get(path));
    if (file) files.set(path, file);
    if (!isCode(path)) room -= file?.bytes?.length ?? 0;
    if (files.size === MAX_FILES) break;
  }
  return files;
}

export function isSameFile(a: KeptFile, b: KeptFile | undefined): boolean {
  return a.bytes && b?.bytes ? a === b || a.bytes.equals(b.bytes) : a.stamp === b?.stamp;
}

/** Whether the disk still holds this code, last written no later than `time`. */
export function isCodeIntact(files: KeptFiles, time = Infinity): boolean {
  return [...files].every(([path, file]) => {
    const now = isCode(path) ? keepFile(path, MAX_FILE_BYTES, file) : undefined;
    return !isCode(path) || (!!now && now.changedAt <= time && isSameFile(file, now));
  });
}

function keepFile(path: string, room: number, earlier?: KeptFile): KeptFile | undefined {
  try {
    const { ino, size, ctimeMs, mode } = fs.statSync(path);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    if (stamp === earlier?.stamp) return earlier;
    const bytes = size <= Math.min(room, MAX_FILE_BYTES) ? fs.readFileSync(path) : undefined;
    return {
      stamp,
      changedAt: ctimeMs,
      mode,
      bytes: bytes && (isCode(path) || isUtf8(bytes)) ? bytes : undefined,
    };
  } catch {
    return undefined;
  }
}

/** Nearest first, and without links that lead out of the skill or to what is left out. */
function pathsOf(workspace: Workspace, { file, folder, entryScript, isLoose }: Skill): Iterable<string> {
  if (isLoose) return entryScript ? [file, entryScript] : [file];
  return filesBelow(
    workspace,
    folder,
    ({ name, isLink }, path) =>
      !LEFT_OUT.test(name) && (!isLink || isShown(workspace.realPath(folder), workspace.realPath(path))),
  );
}

function isShown(home: string, path: string): boolean {
  return (
    isInside(home, path) &&
    !relativePath(home, path)
      .split('/')
      .some((name) => LEFT_OUT.test(name))
  );
}
