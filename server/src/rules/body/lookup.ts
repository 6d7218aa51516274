import * as l10n from '@vscode/l10n';
import { resolveWithin } from '../../base/confined';
import { childPath, parentOf } from '../../base/paths';
import type { FolderEntry, Workspace } from '../../base/workspace';

/** Whether the path leads from the folder to something that exists, without leaving `boundary`. */
export function existsWithin(workspace: Workspace, boundary: string, folder: string, path: string): boolean {
  const found = resolveWithin(workspace, boundary, folder, path);
  return found !== undefined && workspace.kindOf(found) !== undefined;
}

export function deadPathMessage(path: string, meant: string | false | undefined): string {
  return meant
    ? l10n.t('{0} does not exist, so the model cannot use it. Did you mean {1}?', path, meant)
    : l10n.t('{0} does not exist, so the model cannot use it. Add the file, or correct the path.', path);
}

export type Lookup =
  /** `spelling` is the path as the files are really named. It is ambiguous if several differ only in case. */
  | { readonly isFound: true; readonly spelling: string; readonly isAmbiguous: boolean }
  /** `missing` is the path up to its first step that does not exist, and `beside` is what does exist there. */
  | { readonly isFound: false; readonly missing: string; readonly beside: readonly string[] };

/** Follows paths through folder listings, which tell a name's real case on every file system. */
export class PathFinder {
  private readonly listings = new Map<string, readonly FolderEntry[]>();

  constructor(
    private readonly workspace: Workspace,
    private readonly start: string,
    entries?: readonly FolderEntry[],
  ) {
    if (entries) this.listings.set(start, entries);
  }

  find(path: string): Lookup {
    let folder = this.start;
    const steps: string[] = [];
    let isAmbiguous = false;
    for (const step of path.split(/[/\\]/)) {
      if (step === '' || step === '.' || step === '..') {
        if (step === '..') folder = parentOf(folder);
        steps.push(step);
        continue;
      }
      const entries = this.list(folder).filter(({ isBroken }) => !isBroken);
      const exact = entries.find(({ name }) => name === step);
      const [entry, ...others] = exact
        ? [exact]
        : entries.filter(({ name }) => name.normalize().toLowerCase() === step.normalize().toLowerCase());
      isAmbiguous ||= others.length > 0;
      if (!entry)
        return {
          isFound: false,
          missing: [...steps, step].join('/'),
          beside: entries.map(({ name }) => name),
        };
      steps.push(entry.name);
      folder = childPath(folder, entry.name);
    }
    return { isFound: true, spelling: steps.join('/'), isAmbiguous };
  }

  private list(folder: string): readonly FolderEntry[] {
    let entries = this.listings.get(folder);
    if (!entries) this.listings.set(folder, (entries = this.workspace.list(folder)));
    return entries;
  }
}
