import fs from 'node:fs';
import os from 'node:os';
import nodePath from 'node:path';
import { derived } from '../../base/derived';
import { disk } from '../../base/disk';
import { childPath, isInside, joinPath, parentOf, selfAndParents, toCorePath } from '../../base/paths';
import { IS_WINDOWS } from '../../base/programs';
import { isCode, isCodeIntact, type KeptFiles } from './files';

/** What Node.js looks for in every folder above a script. */
const INHERITED = ['node_modules', 'package.json'];

/** One edit often follows another, and would reach a script whose interpreter is still starting. */
const SETTLE_MS = 60_000;

/** Puts code back on disk for the sessions that still run it after an edit. */
export class Copies {
  private readonly startedAt = Date.now() + 1;
  private readonly folders = new Set<string>();
  private readonly unused = new FinalizationRegistry((folder: string) => this.remove(folder));

  /** Where to run a script: in place if that is safe. In a copy, all but the code is linked, so that imports and data are found as usual. */
  placeOf(path: string, files: KeptFiles, boundary: string): string {
    const isSafe = isCodeIntact(files, Math.max(this.startedAt, Date.now() - SETTLE_MS));
    return isSafe ? path : placeIn(this.copyOf(files, boundary), path);
  }

  close(): void {
    for (const folder of this.folders) this.remove(folder);
  }

  private readonly copyOf = derived((files: KeptFiles, boundary: string) => {
    const copy = toCorePath(fs.mkdtempSync(nodePath.join(os.tmpdir(), 'skilldesk-version-')));
    this.folders.add(copy);
    this.unused.register(files, copy);
    const written = new Set<string>();
    for (const [path, { bytes, mode }] of files) {
      if (!bytes || (!isCode(path) && disk.kindOf(path))) continue;
      fs.mkdirSync(placeIn(copy, parentOf(path)), { recursive: true });
      fs.writeFileSync(placeIn(copy, path), bytes, { mode });
      for (const each of selfAndParents(path)) written.add(each);
    }
    for (const folder of written) {
      if (files.has(folder)) continue;
      const names = isInside(boundary, folder) ? disk.list(folder).map(({ name }) => name) : INHERITED;
      for (const path of names.map((name) => childPath(folder, name)))
        if (!written.has(path)) link(path, placeIn(copy, path));
    }
    return copy;
  });

  private remove(folder: string): void {
    try {
      fs.rmSync(folder, { recursive: true, force: true });
      this.folders.delete(folder);
    } catch {
      // On Windows a script may still hold it. Closing tries again.
    }
  }
}

function placeIn(copy: string, path: string): string {
  return joinPath(copy, path.replace(/^(\w):/, '$1'));
}

function link(target: string, place: string): void {
  const kind = disk.kindOf(target);
  // Windows lets an ordinary user link only folders.
  if (kind === 'file' && IS_WINDOWS) fs.copyFileSync(target, place);
  else if (kind) fs.symlinkSync(target, place, 'junction');
}
