// Changes for a caller with no editor to apply them: shown as a diff, or written to the disk.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FileChange } from '../base/change';
import { applyEdits, BOM } from '../base/source';
import { checkWritable, writeSafely } from '../base/write';

/** A file's whole text, before and after. */
interface ChangedFile {
  readonly path: string;
  /** Undefined for a new file. */
  readonly before?: string;
  readonly after: string;
}

/** For edits and new files, at most one of them for each path. What would stay the same is left out. */
export function changedFiles(changes: readonly FileChange[]): ChangedFile[] {
  return changes.flatMap((change): ChangedFile[] => {
    if (change.kind === 'create') return change.text ? [{ path: change.path, after: change.text }] : [];
    if (change.kind !== 'edit') throw new Error(`A change of the kind "${change.kind}" has no text.`);
    const { path, text, hasBom } = change.source;
    const bom = hasBom ? BOM : '';
    const after = applyEdits(text, change.edits);
    return after === text ? [] : [{ path, before: bom + text, after: bom + after }];
  });
}

/** A unified diff, as `git apply` takes it. */
export function diffOf(files: readonly ChangedFile[], shownPath: (path: string) => string): string {
  return files
    .map(({ path, before, after }) => {
      const name = shownPath(path);
      const from = before === undefined ? '/dev/null' : `a/${name}`;
      return createTwoFilesPatch(from, `b/${name}`, before ?? '', after, undefined, undefined, {
        context: 3,
        headerOptions: FILE_HEADERS_ONLY,
      });
    })
    .join('');
}

/** Writes none unless all are writable. Links may lead only into the folders `within`. */
export function writeFiles(files: readonly ChangedFile[], within: readonly string[]): void {
  for (const { path } of files) checkWritable(path, { within });
  for (const { path, before, after } of files) writeSafely(path, after, { within, replaces: before });
}
