import { childPath, nameOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import type { CommandFile } from './plugin';

const MAX_DEPTH = 8;

/** The Markdown file, or those below the folder, each named by its path with colons. Linked folders are not entered. */
export function markdownFilesAt(workspace: Workspace, path: string): CommandFile[] {
  const named = (file: string, above: readonly string[]): CommandFile[] =>
    /\.md$/i.test(file) ? [{ name: [...above, nameOf(file).replace(/\.md$/, '')].join(':'), file }] : [];
  const below = (folder: string, above: readonly string[]): CommandFile[] =>
    workspace.list(folder).flatMap(({ name, kind, isLink }) => {
      const child = childPath(folder, name);
      if (kind === 'file') return named(child, above);
      const isSkipped = isLink || above.length >= MAX_DEPTH || name === '.git' || name === 'node_modules';
      return isSkipped ? [] : below(child, [...above, name]);
    });
  return workspace.kindOf(path) === 'file' ? named(path, []) : below(path, []);
}
