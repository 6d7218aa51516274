import * as l10n from '@vscode/l10n';
import type { Registry } from '../registry';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import { CommitTree, type Commit } from './commit-tree';
import { WorkingTree } from './file-tree';
import { PastTree } from './past-tree';
import { Repository } from './repository';
import { TreeWorkspace } from './tree-workspace';

/** The skills at a git ref, for rules about what has changed since. */
export interface Baseline {
  readonly ref: string;
  readonly registry: Registry;
  /** Files that were edited, added or deleted since. */
  readonly changedFiles: readonly string[];
}

export async function baselineAt(today: Registry, ref: string): Promise<Baseline> {
  const commits = await commitsOf(today, ref);
  const changed = await Promise.all(commits.map(({ repository, id }) => repository.changedSince(id)));
  return { ref, registry: await registryAt(today, commits), changedFiles: changed.flat() };
}

/** The ref in each repository that holds one of the project's roots. */
export async function commitsOf(today: Registry, ref: string): Promise<Commit[]> {
  return Promise.all(
    repositoriesOf(today).map(async (repository) => {
      const id = await repository.commitOf(ref);
      if (id) return { repository, id };
      throw new UserError(
        l10n.t(
          'There is no commit "{0}" in {1}. Check the name, or fetch it if this is a shallow clone.',
          ref,
          repository.folder,
        ),
      );
    }),
  );
}

/** Outer ones first. */
export function repositoriesOf({ workspace, roots }: Registry): Repository[] {
  const found = roots
    .filter((root) => root.scope === 'project')
    .flatMap((root) => Repository.around(workspace, root.path) ?? []);
  if (found.length === 0) {
    throw new UserError(
      l10n.t('These skills are not in a git repository, so they have no earlier version. Commit them first.'),
    );
  }
  const distinct = new Map(found.map((repository) => [repository.folder, repository]));
  return [...distinct.values()].sort((a, b) => a.folder.length - b.folder.length);
}

/** The same roots and paths as today's, read from git and not from the checkout. */
export async function registryAt(today: Registry, commits: readonly Commit[]): Promise<Registry> {
  const { workspace } = today;
  const tops = commits.map(({ repository }) => repository.folder);
  const tree = new PastTree(await CommitTree.openAll(commits, workspace), new WorkingTree(workspace, tops));
  return today.over(new TreeWorkspace(tree, workspace));
}

/** The same skill in another version of the registry: the one in its folder, or else its only namesake. */
export function counterpartOf(skill: Skill, other: Registry): Skill | undefined {
  const inPlace = other.ownerOf(skill.file);
  if (inPlace?.folder === skill.folder && inPlace.folderName === skill.folderName) return inPlace;
  const namesakes = other.named(skill.name);
  return namesakes.length === 1 ? namesakes[0] : undefined;
}
