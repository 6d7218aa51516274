import fs from 'node:fs';
import nodePath from 'node:path';
import * as l10n from '@vscode/l10n';
import { messageOf, UserError } from './faults';
import { isInside, toCorePath } from './paths';

export interface WriteOptions {
  /** Once links are followed, the file must lie in one of these folders. */
  readonly within?: readonly string[];
  /** The text that the new content was computed from, which the file must still hold. */
  readonly replaces?: string;
  /** Skips fsync, for a file that is validated when it is read. */
  readonly isCache?: boolean;
}

/** The file is as it was before. */
export class WriteError extends UserError {
  constructor(
    path: string,
    readonly reason: string,
  ) {
    super(l10n.t('"{0}" cannot be written. {1}', path, reason));
  }
}

/**
 * Writes the whole content or, throwing a `WriteError`, nothing. Creates the folder, writes through links, and keeps
 * the file's mode and owner.
 */
export function writeSafely(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  explained(path, () => {
    const { target, stats } = writableTarget(path, options);
    const temporary = nodePath.join(nodePath.dirname(target), `.skilldesk-${crypto.randomUUID()}.tmp`);
    try {
      fs.writeFileSync(temporary, Buffer.from(content), {
        flag: 'wx',
        mode: stats?.mode,
        flush: !options.isCache,
      });
      if (stats) copyOwnerAndMode(stats, temporary);
      if (options.replaces !== undefined && fs.readFileSync(target, 'utf8') !== options.replaces)
        throw new Error(l10n.t('It has changed since it was read. Try again.'));
      fs.renameSync(temporary, target);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  });
}

/** Throws what `writeSafely` would for this path, before long work is spent on the content. */
export function checkWritable(path: string, options: WriteOptions = {}): void {
  explained(path, () => writableTarget(path, options));
}

/** Removes only a file that `writeSafely` would replace. A link to it stays, for the next write. */
export function removeSafely(path: string, options: WriteOptions = {}): void {
  explained(path, () => fs.rmSync(writableTarget(path, options).target, { force: true }));
}

function writableTarget(path: string, { within }: WriteOptions): { target: string; stats?: fs.Stats } {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error(l10n.t('It is not a regular file. Choose another path.'));
  const target = followLinks(path);
  if (within && !within.some((folder) => isInside(toCorePath(followLinks(folder)), toCorePath(target))))
    throw new Error(l10n.t('A link leads to {0}, outside the project. Work on that file directly.', target));
  // Root may write anything, and a rename needs only the folder's permission, so the mode is checked here.
  if (stats && (stats.mode & 0o222) === 0) throw new Error(l10n.t('It is read-only. Make it writable.'));
  if (stats) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(nodePath.dirname(target), { recursive: true });
  fs.accessSync(nodePath.dirname(target), fs.constants.W_OK);
  return { target, stats };
}

/** The real path, also of a file that does not exist yet. */
function followLinks(path: string): string {
  const parent = nodePath.dirname(path);
  if (fs.statSync(path, { throwIfNoEntry: false }) || parent === path) return fs.realpathSync.native(path);
  const folder = followLinks(parent);
  return fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? followLinks(nodePath.resolve(folder, fs.readlinkSync(path)))
    : nodePath.join(folder, nodePath.basename(path));
}

function copyOwnerAndMode({ uid, gid, mode }: fs.Stats, path: string): void {
  try {
    fs.chownSync(path, uid, gid);
  } catch {
    // Only root may change a file's owner.
  }
  if (fs.statSync(path).mode !== mode) fs.chmodSync(path, mode);
}

function explained(path: string, operation: () => unknown): void {
  try {
    operation();
  } catch (error) {
    throw new WriteError(path, describeWriteFault(error));
  }
}

export function describeWriteFault(error: unknown): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOSPC':
    case 'EDQUOT':
      return l10n.t('The disk is full. Free some space.');
    case 'EFBIG':
      return l10n.t("It would exceed the system's limit on file size. Raise the limit.");
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return l10n.t('Permission is denied. Make it and its folder writable.');
    default:
      return messageOf(error);
  }
}
