import { childPath, isInside, nameOf, parentOf } from '../base/paths';
import type { Workspace } from '../base/workspace';

/** The symbolic links that discovery has seen. A file watcher reports a change under one path only. */
export class Links {
  private readonly targets = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  add(link: string): void {
    this.targets.set(link, this.workspace.realPath(link));
  }

  /** The other paths at which the changes show. Links whose target came or went are forgotten until added again. */
  aliasesOf(changed: readonly string[]): string[] {
    const { workspace, targets } = this;
    if (targets.size === 0) return [];
    const realPaths = changed.map((path) => childPath(workspace.realPath(parentOf(path)), nameOf(path)));
    return [...targets].flatMap(([link, target]) => {
      if (workspace.realPath(link) === target && !realPaths.some((path) => isInside(path, target)))
        return realPaths
          .filter((path) => isInside(target, path))
          .map((path) => link + path.slice(target.length));
      targets.delete(link);
      return link;
    });
  }
}
