import { childPath } from './paths';
import type { FolderEntry, Workspace } from './workspace';

/** The files below a folder, nearest first. Linked folders are not entered, nor those that `isKept` refuses. */
export function* filesBelow(
  workspace: Workspace,
  top: string,
  isKept: (entry: FolderEntry, path: string) => boolean,
): Generator<string> {
  const folders = [top];
  for (const folder of folders) {
    for (const entry of workspace.list(folder)) {
      const path = childPath(folder, entry.name);
      if ((entry.isLink && entry.kind === 'folder') || !isKept(entry, path)) continue;
      if (entry.kind === 'folder') folders.push(path);
      else yield path;
    }
  }
}
