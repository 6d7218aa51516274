import { commitAll } from './git';
import { folderOf, writeTree } from './skills';

/** A real repository with one commit, and uncommitted edits on top. */
export function repository(committed, edited = {}) {
  const folder = commitAll(folderOf(committed));
  writeTree(folder, edited);
  return folder;
}
