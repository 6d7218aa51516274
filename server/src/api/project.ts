import { resolve } from 'node:path';
import { Registry, type RegistryOptions } from '../project/registry';
import { projectRoot, siblingsRoot, type Root } from '../project/roots';
import { readSkill } from '../skill/read';
import type { Skill } from '../skill/skill';
import { testFilesOf } from '../project/tests/find';
import { TEST_FOLDER } from '../skill/tests/places';
import { disk } from '../base/disk';
import { UserError } from '../base/faults';
import { isInside, nameOf, parentOf, selfAndParents, toCorePath } from '../base/paths';
import { withCachedListings } from '../base/cached-listings';
import type { Workspace } from '../base/workspace';

/** The handle that every use case takes. */
export interface Project {
  /** Also holds skills that only compete, such as the siblings of a single skill. Not for use outside api/. */
  readonly registry: Registry;
  /** The skills to check, list and test. */
  readonly skills: readonly Skill[];
  /** The files and folders that were opened. */
  readonly paths: readonly string[];
}

export interface ProjectOptions extends RegistryOptions {
  /** The absolute folder that relative paths start from, and that is opened when there is no path. */
  readonly cwd: string;
}

/** Reads the skills once. For a project that follows edits, see `LiveProject`. */
export function openProject(written: readonly string[], { cwd, ...options }: ProjectOptions): Project {
  const workspace = withCachedListings(disk);
  const { paths, roots, isChosen } = selectionOf(workspace, written, cwd);
  const registry = Registry.load(workspace, roots, options);
  return { registry, paths, skills: registry.skills.filter((skill) => isChosen(registry, skill)) };
}

/** Where to search for the paths that a user wrote, and which of the skills found there are meant. */
export function selectionOf(
  workspace: Workspace,
  written: readonly string[],
  cwd: string,
): { paths: string[]; roots: Root[]; isChosen: (registry: Registry, skill: Skill) => boolean } {
  const paths = (written.length > 0 ? written : ['.']).map((each) => {
    const path = toCorePath(resolve(cwd, each));
    if (!workspace.kindOf(path)) throw new UserError(`There is no file or folder "${each}". Check the path.`);
    return path;
  });
  const chosen = paths.map((path) => choose(workspace, path, toCorePath(cwd)));
  const roots = new Map<string, Root>();
  // Siblings' roots come first: their boundary is the wider one.
  for (const root of chosen.flatMap((choice) => choice.roots))
    roots.set(`${root.isShallow}${root.path}`, root);
  const isChosen = (registry: Registry, skill: Skill): boolean =>
    chosen.some(({ path, isSharedTest }) =>
      isSharedTest
        ? testFilesOf(registry, skill).some(({ source }) => isInside(path, source.path))
        : path === skill.file || registry.foldersOf(skill).some((folder) => isInside(path, folder)),
    );
  return { paths, roots: [...roots.values()], isChosen };
}

interface Choice {
  readonly path: string;
  readonly roots: readonly Root[];
  /** The path lies in a `tests/` or `evals/` above some skills, and stands for those that it tests. */
  readonly isSharedTest?: boolean;
}

function choose(workspace: Workspace, path: string, cwd: string): Choice {
  const isFile = workspace.kindOf(path) === 'file';
  const folders = isFile ? [...selfAndParents(parentOf(path))] : [path];
  // A file stands for the skill that it belongs to, as when a commit hook passes the changed files.
  const skillFolder = folders.find((folder) => readSkill(workspace, folder, folder));
  if (skillFolder === undefined) {
    const root = projectRoot(workspace, isFile ? parentOf(path) : path, cwd);
    const own = { ...root, isShallow: isFile };
    const tests = [...selfAndParents(path)].find((folder) => TEST_FOLDER.test(nameOf(folder)));
    const home = tests && projectRoot(workspace, parentOf(tests), cwd);
    // A test folder may also hold skills of its own, as fixtures.
    const isSharedTest =
      home &&
      isInside(root.boundary, home.path) &&
      Registry.load(workspace, [own]).skills.every(({ folder }) => !isInside(path, folder));
    return { path, roots: [isSharedTest ? home : own], isSharedTest: !!isSharedTest };
  }
  const siblings = siblingsRoot(workspace, skillFolder, cwd);
  return {
    path: skillFolder,
    roots: [siblings, { path: skillFolder, boundary: siblings.boundary, scope: 'project' }],
  };
}
