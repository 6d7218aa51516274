import type { Skill } from '../../skill/skill';
import { childPath, parentOf } from '../../base/paths';
import type { FolderEntry, Workspace } from '../../base/workspace';

export type Lookup =
  /** `spelling` is the path as the files are really named. It is ambiguous if several differ only in case. */
  | { readonly isFound: true; readonly spelling: string; readonly isAmbiguous: boolean }
  /** `missing` is the path up to its first step that does not exist, and `beside` is what does exist there. */
  | { readonly isFound: false; readonly missing: string; readonly beside: readonly string[] };

/** Follows paths through folder listings, which tell a name's real case on every file system. */
export class PathFinder {
  private readonly listings: Map<string, readonly FolderEntry[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly skill: Pick<Skill, 'folder' | 'isLoose' | 'entries'>,
  ) {
    this.listings = new Map(skill.isLoose ? [] : [[skill.folder, skill.entries]]);
  }

  find(path: string): Lookup {
    let { folder } = this.skill;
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
