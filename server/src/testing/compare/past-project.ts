import * as l10n from '@vscode/l10n';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import type { TestCase } from '../../skill/tests/case';
import { TEST_FOLDER } from '../../skill/tests/places';
import { derived } from '../../base/derived';
import { childPath, isInside, parentOf, relativePath } from '../../base/paths';
import { commitsOf } from '../../project/git/baseline';
import { CommitTree } from '../../project/git/commit-tree';
import { resolveFrom, WorkingTree } from '../../project/git/file-tree';
import { formerSkills } from '../../project/git/former-skills';
import { PastTree, type Borrowed } from '../../project/git/past-tree';
import type { Repository } from '../../project/git/repository';
import { inputsOf, rootAt, type ProjectVersion } from './scripts/version';
import { TreeWorkspace } from '../../project/git/tree-workspace';

/** A project at a git ref, with today's tests, configuration and git-ignored files. */
export class PastProject {
  /** Today's skills, in the form that can be copied. */
  readonly present: ProjectVersion;
  /** The commits and nothing else. */
  private readonly committed: TreeWorkspace;
  private readonly formers: ReadonlyMap<Skill, Skill>;

  private constructor(
    readonly today: Registry,
    private readonly commits: readonly CommitTree[],
    private readonly working: WorkingTree,
    private readonly ignored: readonly string[],
    private readonly omitted: ReadonlySet<string>,
  ) {
    this.present = { registry: today, files: new TreeWorkspace(working, today.workspace) };
    this.committed = new TreeWorkspace(new PastTree(commits, working), today.workspace);
    this.formers = formerSkills(today, this.committed, commits);
  }

  static async at(today: Registry, ref: string): Promise<PastProject> {
    const asked = await commitsOf(today, ref);
    const commits = await CommitTree.openAll(asked, today.workspace);
    const [ignored, omitted] = await Promise.all([
      fromEach(commits, (repository) => repository.untracked('ignored')),
      fromEach(commits, (repository) => repository.skippedInCheckout()),
    ]);
    const tops = asked.map(({ repository }) => repository.folder);
    return new PastProject(today, commits, new WorkingTree(today.workspace, tops), ignored, new Set(omitted));
  }

  /** The old skills, with the files that the cases name and that are new. */
  readonly versionFor = derived((cases: readonly TestCase[]): ProjectVersion => {
    const evals = cases.filter(({ kind }) => kind === 'eval');
    const added = this.filesNamedBy(cases).filter((path) => !this.committed.kindOf(path));
    return this.version([...added, ...this.filesNamedBy(evals)], []);
  });

  /** The old skills with today's untracked files, which scripts may have read. Undefined if there are none. */
  async versionWithUntrackedFiles(cases: readonly TestCase[]): Promise<ProjectVersion | undefined> {
    const untracked = await fromEach(this.commits, (repository) => repository.untracked('unignored'));
    const named = this.filesNamedBy(cases);
    return untracked.length + named.length > 0 ? this.version(named, untracked) : undefined;
  }

  /** Today's skill in an old version. A skill that git ignores stands for itself. */
  formerOf(skill: Skill, { registry }: ProjectVersion): Skill | undefined {
    const former = this.formers.get(skill) ?? (this.isIgnored(skill) ? skill : undefined);
    return former && registry.ownerOf(former.file);
  }

  /** Why a skill's own cases cannot run on its old version, for those skills that have such a reason. */
  async blockers({ files, registry }: ProjectVersion, skills: readonly Skill[]): Promise<Map<Skill, string>> {
    const blockers = new Map<Skill, string>();
    const stored = new Map(
      skills.map((skill) => [skill, files.nodeAt(this.formers.get(skill)?.file ?? skill.file)?.stored]),
    );
    for (const commit of this.commits) {
      const own = [...stored].flatMap(([skill, file]) =>
        file?.commit === commit ? { skill, ...file.entry } : [],
      );
      const filtered = await commit.repository.filtered(own.map(({ path }) => path));
      for (const { skill, path } of own.filter((one) => filtered.has(one.path))) {
        const message = l10n.t(
          'Git stores {0} through a filter, such as Git LFS, so its old text was not read. To compare, save a run in a checkout of that version.',
          path,
        );
        blockers.set(skill, message);
      }
    }
    for (const [skill, file] of stored) {
      if (file || !this.formerOf(skill, { files, registry })) continue;
      const message = l10n.t(
        'Git has no old version of {0}: it is ignored, outside the repository, or in a submodule that lacks the commit. Compare with a saved run.',
        relativePath(skill.boundary, skill.file),
      );
      blockers.set(skill, message);
    }
    return blockers;
  }

  private isIgnored({ file }: Skill): boolean {
    const real = this.present.files.realPath(file);
    return !this.committed.holds(real) || this.ignored.some((path) => isInside(path, real));
  }

  private version(named: readonly string[], untracked: readonly string[]): ProjectVersion {
    const { today, committed, formers } = this;
    const { files: present } = this.present;
    const moves = [...formers]
      .map(([skill, former]) => [committed.realPath(former.folder), present.realPath(skill.folder)] as const)
      .filter(([from, to]) => from !== to);
    const tests = today.skills.flatMap(({ folder, entries }) =>
      entries
        .filter(({ name }) => TEST_FOLDER.test(name))
        .map(({ name }) => childPath(present.realPath(folder), name)),
    );
    const borrowed: Borrowed = {
      setup: [...tests.flatMap((path) => [path, present.realPath(path)]), ...named].filter(
        (path) => today.ownerOf(path)?.folder !== path,
      ),
      unversioned: [...this.ignored, ...untracked],
      omitted: this.omitted,
      moves: new Map(moves),
    };
    const files = new TreeWorkspace(new PastTree(this.commits, this.working, borrowed), today.workspace);
    const registry = today.over(files);
    const beyondRoots = [...formers.values()].filter(({ file }) => !registry.ownerOf(file)).map(rootAt);
    if (beyondRoots.length === 0) return { files, registry };
    return { files, registry: today.over(files, [...today.roots, ...beyondRoots]) };
  }

  /** Files that exist today. Never a skill's own definition or script, which is what is compared. */
  private filesNamedBy(cases: readonly TestCase[]): string[] {
    const { today } = this;
    const { files } = this.present;
    const paths = cases.flatMap((testCase) =>
      inputsOf(testCase).flatMap((written) =>
        [testCase.skillFile, testCase.file].map((file) => resolveFrom(parentOf(file), written)),
      ),
    );
    return [...new Set(paths)]
      .filter((path) => files.holds(path) && today.workspace.kindOf(path) === 'file')
      .filter((path) => ![today.ownerOf(path)?.file, today.ownerOf(path)?.entryScript].includes(path))
      .map((path) => files.realPath(path));
  }
}

async function fromEach(
  commits: readonly CommitTree[],
  ask: (repository: Repository) => Promise<string[]>,
): Promise<string[]> {
  return (await Promise.all(commits.map(({ repository }) => ask(repository)))).flat();
}
